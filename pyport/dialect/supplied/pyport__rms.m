function y = pyport__rms(x, varargin)
[dims, has] = pyport__dims_and_flags('rms', x, varargin, {'all', 'omitnan', 'includenan'});
if isinteger(x)
    % Some releases square in the integer class, which saturates.
    pyport__refuse('rms', 'for integers');
end
pyport__note('supplied', 'rms');
[slices, restore] = pyport__slices(x, dims);
if ~isfloat(slices)
    slices = double(slices);
end
y = restore(sqrt(pyport__column_means(abs(slices) .^ 2, has.omitnan)));
end
