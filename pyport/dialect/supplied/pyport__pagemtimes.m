function z = pyport__pagemtimes(varargin)
if nargin == 4
    x = oriented(varargin{1:2});
    y = oriented(varargin{3:4});
else
    narginchk(2, 2);
    [x, y] = varargin{:};
end
pyport__note('supplied', 'pagemtimes');
if isequal(size(x, 1:2), [1 1]) || isequal(size(y, 1:2), [1 1])
    z = x .* y;
    return
end
% Broadcasting the page numbers pairs the pages.
from_x = page_numbers(x) + 0 * page_numbers(y);
from_y = page_numbers(y) + 0 * page_numbers(x);
z = zeros([size(x, 1), size(y, 2), size(from_x)], class([x([]), y([])]));
for page = 1:numel(from_x)
    z(:, :, page) = x(:, :, from_x(page)) * y(:, :, from_y(page));
end
end

function numbers = page_numbers(x)
shape = [size(x), 1, 1];
numbers = reshape(1:prod(shape(3:end)), shape(3:end));
end

function x = oriented(x, how)
how = validatestring(how, {'none', 'transpose', 'ctranspose'});
if ~strcmp(how, 'none')
    x = permute(x, [2, 1, 3:ndims(x)]);
end
if strcmp(how, 'ctranspose')
    x = conj(x);
end
end
