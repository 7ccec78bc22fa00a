function [values, where] = pyport__leading(name, direction, x, count, options)
% maxk or mink.
if ~pyport__plain_dim(options)
    pyport__refuse(name, 'with options other than a dimension');
end
dims = pyport__dims_and_flags(name, x, options, {'all'});
pyport__note('supplied', name);
[slices, restore] = pyport__slices(x, dims(1));
[height, width] = size(slices);
[values, where] = sort(slices, 1, direction);
% NaN comes last in either direction.
[~, rows] = sort(isnan(values), 1);
chosen = rows(1:min(count, height), :) + height * (0:width - 1);
values = restore(reshape(values(chosen), size(chosen)));
where = restore(reshape(where(chosen), size(chosen)));
end
