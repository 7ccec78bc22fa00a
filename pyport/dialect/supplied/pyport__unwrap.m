function angles = pyport__unwrap(angles, varargin)
if ~all(isfinite(angles(:)))
    pyport__refuse('unwrap', 'across a NaN or an Inf');
end
angles = unwrap(angles, varargin{:});
end
