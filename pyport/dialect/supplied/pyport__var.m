function [y, means] = pyport__var(x, varargin)
if nargout < 2 && pyport__plain_variance(x, varargin)
    y = var(x, varargin{:});
else
    [y, means] = pyport__variance('var', x, varargin);
end
end
