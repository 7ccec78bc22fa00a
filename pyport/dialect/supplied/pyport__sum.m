function y = pyport__sum(x, varargin)
if pyport__plain_dim(varargin)
    y = sum(x, varargin{:});
else
    y = pyport__accumulate('sum', 0, x, varargin);
end
end
