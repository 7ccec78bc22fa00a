function text = pyport__plus(a, b, is_only_shown)
% MATLAB's + where one side is a string.
text = ["", spelt(a, nargin > 2), spelt(b, nargin > 2)];
end

function text = spelt(value, is_only_shown)
if ischar(value) && size(value, 1) <= 1
    text = value;
elseif islogical(value) && isscalar(value)
    words = {'false', 'true'};
    text = words{value + 1};
elseif isnumeric(value) && isscalar(value) && isreal(value) && value == round(value) && abs(value) < 1e15
    text = sprintf('%d', value);
elseif is_only_shown
    text = '';
else
    pyport__block('"string"');
end
end
