function [found, where] = pyport__ismember(a, pool, varargin)
if any(strcmpi(varargin, 'legacy'))
    pyport__refuse('ismember', 'with the option ''legacy''');
end
[found, where] = ismember(a, pool, varargin{:});
if nargout < 2 || ~any(found(:)) || (iscell(a) && ischar(pool))
    return
end
[~, first, group] = unique(pool, varargin{:}, 'first');
lowest = where;
lowest(found) = first(group(where(found)));
if ~isequal(lowest, where)
    pyport__note('supplied', 'ismember');
    where = lowest;
end
end
