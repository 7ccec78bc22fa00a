function y = pyport__nanmean(x, varargin)
dims = pyport__dims_and_flags('nanmean', x, varargin, {'all'});
pyport__note('supplied', 'nanmean');
[slices, restore] = pyport__slices(x, dims);
y = restore(pyport__column_means(slices, true));
end
