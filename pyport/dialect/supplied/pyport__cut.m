function [pieces, found] = pyport__cut(name, text, delimiters)
% The PIECES of TEXT around the DELIMITERS that were FOUND in it, from left to right.
if isempty(delimiters) || any(cellfun(@isempty, delimiters(:)))
    pyport__refuse(name, 'with empty text to look for');
end
escaped = regexprep(delimiters(:)', '([\\^$.|?*+(){}\[\]])', '\\$1');
[pieces, found] = regexp(text, strjoin(escaped, '|'), 'split', 'match');
pieces(cellfun(@isempty, pieces)) = {''};
end
