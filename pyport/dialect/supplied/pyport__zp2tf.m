function [b, a] = pyport__zp2tf(varargin)
[b, a] = zp2tf(varargin{:});
[b, a] = pyport__padded('zp2tf', b, a);
end
