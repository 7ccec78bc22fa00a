function varargout = pyport__qr(x, varargin)
if ~any(strcmpi(varargin, 'econ'))
    [varargout{1:max(1, nargout)}] = qr(x, varargin{:});
    if nargout < 2 && ~issparse(x)  % Octave 7 leaves its reflections below the diagonal
        R = triu(varargout{1});
        varargout = {R(1:min(end, size(x, 1 + (nargin > 1))), :)};
    end
    return
elseif issparse(x) || ~iscellstr(varargin)
    pyport__refuse('qr', 'with ''econ'' for a sparse matrix or a right-hand side');
end
pyport__note('supplied', 'qr');
if nargout < 3
    [q, r] = qr(x, 0);
    varargout = {q, r};
    varargout = varargout(1 + (nargout < 2):end);
    return
end
[q, r, pivots] = qr(x, 0);
if ~any(strcmpi(varargin, 'vector'))
    pivots = cast((1:numel(pivots))' == pivots, class(r));
end
varargout = {q, r, pivots};
end
