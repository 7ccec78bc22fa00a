function joined = pyport__join(texts, varargin)
delimiters = {' '};
if ~isempty(varargin) && ~isnumeric(varargin{1})
    delimiters = pyport__texts('join', varargin{1});
    varargin(1) = [];
end
if ~pyport__is_text(texts) || (iscell(texts) && isempty(texts)) || ~pyport__plain_dim(varargin)
    pyport__refuse('join', 'beyond text, delimiters and a dimension');
end
pyport__note('supplied', 'join');
if ischar(texts)
    joined = texts;
    return
end
dim = [varargin, {max([1, find(size(texts) ~= 1, 1, 'last')])}];
[slices, restore] = pyport__slices(texts, dim{1});
between = pyport__slices(one_for_each_gap(delimiters, texts, dim{1}), dim{1});
joined = cell(1, size(slices, 2));
for k = 1:numel(joined)
    parts = [slices(:, k)'; between(:, k)', {''}];
    joined{k} = [parts{:}];
end
joined = restore(joined);
end

function delimiters = one_for_each_gap(delimiters, texts, dim)
dims = 1:max([ndims(texts), ndims(delimiters), dim]);
gaps = size(texts, dims) - (dims == dim);
given = size(delimiters, dims);
if any(given ~= 1 & given ~= gaps)
    error('MATLAB:string:InvalidDelimiterDimensions', 'join needs one delimiter for each gap.');
end
gaps(given ~= 1) = 1;
delimiters = repmat(delimiters, gaps);
end
