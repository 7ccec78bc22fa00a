function same = pyport__equal(a, b)
% MATLAB's == where one side is a string.
if ~(is_text(a) && is_text(b))
    pyport__block('"string"');
end
same = strcmp(a, b) | (ischar(a) && ischar(b) && isempty(a) && isempty(b));
end

function result = is_text(value)
result = iscellstr(value) || (ischar(value) && size(value, 1) <= 1);
end
