function varargout = pyport__linsolve(A, b, varargin)
if isempty(varargin)
    varargout = {pyport__divided(A, b, true)};
end
if ~isempty(varargin) || nargout > 1
    [varargout{1:max(nargout, 1)}] = linsolve(A, b, varargin{:});
end
end
