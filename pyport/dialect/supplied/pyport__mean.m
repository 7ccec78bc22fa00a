function y = pyport__mean(x, varargin)
% Octave 10 may leave the mean of logicals logical.
if islogical(x) && pyport__plain_dim(varargin)
    x = double(x);
end
if ~isempty(x) && pyport__plain_dim(varargin)
    y = mean(x, varargin{:});
    return
end
[dims, has] = pyport__dims_and_flags('mean', x, varargin, ...
    {'all', 'omitnan', 'includenan', 'default', 'double', 'native'});
pyport__note('supplied', 'mean');
[slices, restore] = pyport__slices(x, dims);
if has.double
    slices = double(slices);
end
y = restore(pyport__column_means(slices, has.omitnan));
if has.native && isinteger(x)
    y = cast(y, class(x));
end
end
