function varargout = pyport__min(varargin)
if nargin < 3 || pyport__plain_dim(varargin(3:end))
    [varargout{1:max(1, nargout)}] = min(varargin{:});
else
    [varargout{1:max(1, nargout)}] = ...
        pyport__extreme('min', varargin{1:2}, varargin(3:end), nargout);
end
end
