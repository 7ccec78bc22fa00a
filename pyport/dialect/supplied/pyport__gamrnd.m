function draws = pyport__gamrnd(shape, scale, varargin)
if ~isa(shape, 'double') || ~isa(scale, 'double') || ~all(shape(:) > 0) || ~all(scale(:) > 0)
    pyport__refuse('gamrnd', 'for parameters that are not positive doubles');
end
pyport__note('supplied', 'gamrnd');
pyport__note('unestablished', 'gamrnd');
wanted = size(shape .* scale);
if nargin > 2
    wanted = size(zeros(varargin{:}));
end
if ~all(cellfun(@(x) isscalar(x) || isequal(size(x), wanted), {shape, scale}))
    error('stats:gamrnd:InputSizeMismatch', 'Each parameter must be a scalar or of that size.');
end
draws = scale .* randg(shape .* ones(wanted));
end
