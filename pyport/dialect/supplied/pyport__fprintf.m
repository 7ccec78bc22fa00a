function varargout = pyport__fprintf(varargin)
at = 1 + (nargin > 1 && isnumeric(varargin{1}));
[varargin{at}, changed] = pyport__fitted_format(varargin{at}, varargin(at + 1:end));
if changed
    pyport__note('supplied', 'fprintf');
end
[varargout{1:nargout}] = fprintf(varargin{:});
end
