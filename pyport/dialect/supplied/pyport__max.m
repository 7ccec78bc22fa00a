function varargout = pyport__max(varargin)
if nargin < 3 || pyport__plain_dim(varargin(3:end))
    [varargout{1:max(1, nargout)}] = max(varargin{:});
else
    [varargout{1:max(1, nargout)}] = ...
        pyport__extreme('max', varargin{1:2}, varargin(3:end), nargout);
end
end
