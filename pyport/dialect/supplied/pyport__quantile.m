function y = pyport__quantile(x, levels, varargin)
if isscalar(levels) && levels > 1 && levels == fix(levels)
    pyport__note('supplied', 'quantile');
    levels = (1:levels) / (levels + 1);
end
y = pyport__percentiles('quantile', x, levels, varargin);
end
