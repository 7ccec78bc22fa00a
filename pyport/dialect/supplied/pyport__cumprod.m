function y = pyport__cumprod(x, varargin)
if ~isinteger(x) && pyport__plain_dim(varargin)
    y = cumprod(x, varargin{:});
else
    y = pyport__cumulate('cumprod', @times, 1, x, varargin);
end
end
