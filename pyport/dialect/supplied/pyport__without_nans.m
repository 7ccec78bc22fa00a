function y = pyport__without_nans(name, x, options)
% skewness, kurtosis or mad of what is not NaN. OPTIONS are a flag and then dimensions.
if ~(isfloat(x) && any(isnan(x(:)))) && pyport__plain_dim(options(2:end))
    y = feval(name, x, options{:});
    return
end
dims = pyport__dims_and_flags(name, x, options(2:end), {'all'});
pyport__note('supplied', name);
[slices, restore] = pyport__slices(x, dims);
y = NaN(1, size(slices, 2));
if isa(x, 'single')
    y = single(y);
end
for k = find(any(~isnan(slices), 1))
    y(k) = feval(name, slices(~isnan(slices(:, k)), k), options{1:min(1, end)});
end
y = restore(y);
end
