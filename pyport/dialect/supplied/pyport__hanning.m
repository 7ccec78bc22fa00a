function window = pyport__hanning(count, sampling)
if nargin < 2
    sampling = 'symmetric';
end
if ~isscalar(count) || count < 0 || count ~= fix(count)
    pyport__refuse('hanning', 'for a length that is not a whole number');
end
pyport__note('supplied', 'hanning');
if strcmp(validatestring(sampling, {'symmetric', 'periodic'}), 'periodic') && count > 1
    window = [0; without_zero_ends(double(count) - 1)];
else
    window = without_zero_ends(double(count));
end
end

function window = without_zero_ends(count)
% Counting from the nearer end makes the window symmetric to the last bit.
steps = min(1:count, count:-1:1)';
window = 0.5 * (1 - cos(2 * pi * steps / (count + 1)));
end
