function [y, means] = pyport__std(x, varargin)
if nargout < 2 && pyport__plain_variance(x, varargin)
    y = std(x, varargin{:});
else
    [variances, means] = pyport__variance('std', x, varargin);
    y = sqrt(variances);
end
end
