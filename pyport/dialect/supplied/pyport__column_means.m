function [means, counts] = pyport__column_means(x, omit_nan)
if ~isfloat(x)
    x = double(x);
end
counts = repmat(size(x, 1), 1, size(x, 2));
if omit_nan
    counts = counts - sum(isnan(x), 1);
    x(isnan(x)) = 0;
end
means = sum(x, 1) ./ counts;
end
