function pyport__writematrix(matrix, file, varargin)
if nargin < 2
    pyport__refuse('writematrix', 'without a file name');
elseif ~(isa(matrix, 'double') || isinteger(matrix) || islogical(matrix)) || ~isreal(matrix)
    pyport__refuse('writematrix', 'for anything but real doubles, integers and logicals');
end
settings = pyport__name_values('writematrix', varargin, ...
    struct('Delimiter', ',', 'WriteMode', 'overwrite', 'FileType', ''));
[~, ~, extension] = fileparts(file);
if isempty(extension)
    file = [file '.txt'];
end
pyport__require_text_file('writematrix', file, settings.FileType);
delimiter = pyport__delimiter('writematrix', settings.Delimiter);
permission = 'w';
if strcmp(validatestring(settings.WriteMode, {'overwrite', 'append'}), 'append')
    permission = 'a';
end
conversion = '%.15g';
if isinteger(matrix)
    conversion = '%d';
end
[stream, problem] = fopen(file, permission);
if stream < 0
    error('MATLAB:table:write:FileOpenError', 'Cannot write %s: %s.', file, problem);
end
pyport__note('supplied', 'writematrix');
matrix = full(matrix(:, :));
if ~isempty(matrix)
    row = [repmat([conversion, delimiter], 1, size(matrix, 2) - 1), conversion, '\n'];
    fprintf(stream, row, matrix.');
end
fclose(stream);
end
