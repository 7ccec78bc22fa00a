function y = pyport__all(x, varargin)
if pyport__plain_dim(varargin)
    y = all(x, varargin{:});
else
    y = pyport__quantify('all', x, varargin);
end
end
