function [b, a, varargout] = pyport__tfdata(varargin)
[b, a, varargout{1:nargout - 2}] = tfdata(varargin{:});
[b, a] = pyport__padded('tfdata', b, a);
end
