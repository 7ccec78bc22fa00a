function y = pyport__prod(x, varargin)
if pyport__plain_dim(varargin)
    y = prod(x, varargin{:});
else
    y = pyport__accumulate('prod', 1, x, varargin);
end
end
