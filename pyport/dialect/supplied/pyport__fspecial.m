function kernel = pyport__fspecial(kind, varargin)
if ~strcmpi(kind, 'log')
    kernel = fspecial(kind, varargin{:});
    return;
end
pyport__note('supplied', 'fspecial');
given = {5, 0.5};
is_given = ~cellfun('isempty', varargin);
given(is_given) = varargin(is_given);
sides = given{1} .* [1, 1];
variance = given{2} ^ 2;
radii = ((1:sides(1))' - (sides(1) + 1) / 2) .^ 2 + ((1:sides(2)) - (sides(2) + 1) / 2) .^ 2;
bell = exp(-radii / (2 * variance));
kernel = bell / sum(bell(:)) .* (radii - 2 * variance) / variance ^ 2;
kernel = kernel - mean(kernel(:));
end
