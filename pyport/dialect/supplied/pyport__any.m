function y = pyport__any(x, varargin)
if pyport__plain_dim(varargin)
    y = any(x, varargin{:});
else
    y = pyport__quantify('any', x, varargin);
end
end
