function matrix = pyport__readmatrix(file, varargin)
% MATLAB guesses a file's layout by rules that it does not publish, so only plain layouts are read.
settings = pyport__name_values('readmatrix', varargin, ...
    struct('Delimiter', [], 'NumHeaderLines', [], 'FileType', ''));
pyport__require_text_file('readmatrix', file, settings.FileType);
lines = data_lines(fileread(file), settings.NumHeaderLines);
if isempty(settings.Delimiter)
    delimiter = likely_delimiter(lines{end});
else
    delimiter = pyport__delimiter('readmatrix', settings.Delimiter);
end
if delimiter == ' '
    cells = regexp(strtrim(lines), ' +', 'split');
else
    cells = regexp(lines, ['[' delimiter ']'], 'split');
end
if any(diff(cellfun(@numel, cells)))
    pyport__refuse('readmatrix', 'for rows of unequal length');
end
cells = strtrim(vertcat(cells{:}));
blank = cellfun(@isempty, cells);
numeric = ~cellfun(@isempty, regexpi(cells, ['^' number_pattern() '$'], 'once'));
words = ~numeric & ~blank;
if any(~cellfun(@isempty, regexp(cells(words), '["$%,;\t]|^[-+.]?\d', 'once')))
    pyport__refuse('readmatrix', 'for quotes, dates, units or mixed delimiters among the data');
elseif all(blank(:, end)) || ~any(numeric(:))
    pyport__refuse('readmatrix', 'for a file without numbers, or whose rows end in a delimiter');
elseif isempty(settings.NumHeaderLines) && any(words(1, :) & any(numeric, 1))
    pyport__refuse('readmatrix', 'for a first row that may be a header, without NumHeaderLines');
end
pyport__note('supplied', 'readmatrix');
matrix = NaN(size(cells));
matrix(numeric) = str2double(cells(numeric));
end

function lines = data_lines(text, header_lines)
if strncmp(text, char([239 187 191]), 3)
    text = text(4:end);
end
% The header may be in any encoding, and regexp takes only UTF-8.
text(double(text) > 127) = '?';
lines = regexp(text, '\r\n|\n|\r', 'split')';
if isempty(header_lines)
    number_field = ['(^|[,;|\t]) *"?' number_pattern() '"? *($|[,;|\t])'];
    number_row = ['^( *' number_pattern() '(?= |$))+ *$'];
    has_data = ~cellfun(@isempty, regexpi(lines, [number_field '|' number_row], 'once'));
    header_lines = find([has_data; true], 1) - 1;
end
lines = lines(header_lines + 1:end);
lines = lines(~cellfun(@isempty, strtrim(lines)));
if isempty(lines)
    pyport__refuse('readmatrix', 'for a file without rows of numbers');
end
end

function delimiter = likely_delimiter(line)
candidates = [char(9), ';|, '];
delimiter = candidates(find([ismember(candidates(1:end - 1), line), true], 1));
end

function pattern = number_pattern()
pattern = '[-+]?(?:(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?|inf|nan)';
end
