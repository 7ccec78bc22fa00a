function [sorted, order] = pyport__sortrows(x, varargin)
if all(cellfun(@isnumeric, varargin))
    [sorted, order] = sortrows(x, varargin{:});
    return
end
keys = 1:size(x, 2);
if isnumeric(varargin{1})
    keys = abs(varargin{1}(:)');
    varargin(1) = [];
end
if ~isscalar(varargin) || ~all(ismember(lower(varargin{1}), {'ascend', 'descend'}))
    pyport__refuse('sortrows', 'with options other than columns and directions');
end
pyport__note('supplied', 'sortrows');
descending = strcmpi(varargin{1}, 'descend');
[sorted, order] = sortrows(x, keys .* (1 - 2 * descending(:)'));
end
