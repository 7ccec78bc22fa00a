function y = pyport__cumsum(x, varargin)
if ~isinteger(x) && pyport__plain_dim(varargin)
    y = cumsum(x, varargin{:});
else
    y = pyport__cumulate('cumsum', @plus, 0, x, varargin);
end
end
