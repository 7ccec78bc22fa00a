function varargout = pyport__split(texts, delimiters, varargin)
texts = pyport__texts('split', texts);
if nargin < 2
    % A run of whitespace is one delimiter.
    texts = regexprep(texts, '[ \t-\r]+', ' ');
    delimiters = ' ';
end
delimiters = pyport__texts('split', delimiters);
if nargin > 2 || nargout > 1 || isempty(texts)
    pyport__refuse('split', 'with a dimension, a second output or no text');
end
pieces = cellfun(@(text) pyport__cut('split', text, delimiters), texts(:), 'UniformOutput', false);
if any(diff(cellfun(@numel, pieces)))
    error('MATLAB:string:MustHaveSameNumberOf', 'Each text must split into as many pieces.');
end
pyport__note('supplied', 'split');
% The pieces lie along the first dimension after the last one that is not 1.
shape = size(texts);
shape = [shape(1:find(shape ~= 1, 1, 'last')), numel(pieces{1}), 1];
varargout = {reshape(vertcat(pieces{:}), shape)};
end
