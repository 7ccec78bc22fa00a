function varargout = pyport__sprintf(format, varargin)
[format, changed] = pyport__fitted_format(format, varargin);
if changed
    pyport__note('supplied', 'sprintf');
end
[varargout{1:max(1, nargout)}] = sprintf(format, varargin{:});
end
