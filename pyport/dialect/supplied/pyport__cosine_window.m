function window = pyport__cosine_window(name, weights, count, sampling)
% A sum of cosines, whose WEIGHTS alternate in sign.
if nargin < 4
    sampling = 'symmetric';
end
if ~isscalar(count) || count < 2 || count ~= fix(count)
    pyport__refuse(name, 'for a length that is not a whole number above 1');
end
pyport__note('supplied', name);
steps = (0:double(count) - 1)';
period = steps(end) + strcmp(validatestring(sampling, {'symmetric', 'periodic'}), 'periodic');
orders = 0:numel(weights) - 1;
window = cos(2 * pi * min(steps, period - steps) / period * orders) * (weights .* (-1) .^ orders)';
end
