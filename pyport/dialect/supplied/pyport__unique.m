function varargout = pyport__unique(x, varargin)
stable = strcmp(varargin, 'stable');
if nargout < 3 || ~any(stable)
    [varargout{1:max(1, nargout)}] = unique(x, varargin{:});
    return
end
pyport__note('supplied', 'unique');
[~, first, group] = unique(x, varargin{~stable}, 'first');
[first, order] = sort(first(:));
[~, place] = sort(order);
varargout = {unique(x, varargin{:}), first, place(group(:))};
end
