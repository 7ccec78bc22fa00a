function [y, where] = pyport__extreme(name, x, other, options, outputs)
% max or min with options.
[dims, has] = pyport__dims_and_flags(name, x, options, {'all', 'omitnan', 'includenan', 'linear'});
pyport__note('supplied', name);
if ~isequal(size(other), [0 0])
    if outputs > 1 || has.all || has.linear || ~iscellstr(options)
        error('MATLAB:maxrhs', '%s of two arrays takes no dimension and gives no index.', name);
    end
    y = feval(name, x, other);
    if has.includenan && isfloat(y)
        y(isnan(x) | isnan(other)) = NaN;
    end
    return
end
if isequal(size(x), [0 0]) && iscellstr(options)
    [y, where] = feval(name, x);
    return
elseif isempty(x) && isscalar(dims)
    [y, where] = feval(name, x, [], dims);
    return
elseif isempty(x)
    pyport__refuse(name, 'over several dimensions of an empty array');
end
[slices, restore] = pyport__slices(x, dims);
[y, where] = feval(name, slices, [], 1);
if has.includenan && isfloat(y)
    [spoilt, first_nan] = max(isnan(slices), [], 1);
    y(spoilt) = NaN;
    where(spoilt) = first_nan(spoilt);
end
if outputs > 1 && has.linear
    places = pyport__slices(reshape(1:numel(x), size(x)), dims);
    where = places(sub2ind(size(places), where, 1:numel(where)));
elseif outputs > 1 && ~isscalar(dims) && ~has.all
    pyport__refuse(name, 'with an index over several dimensions, without ''linear''');
end
y = restore(y);
where = restore(where);
end
