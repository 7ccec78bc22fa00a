function gray = pyport__rgb2gray(rgb)
is_map = ismatrix(rgb) && size(rgb, 2) == 3 && isa(rgb, 'double');
if ~is_map && ~(ndims(rgb) == 3 && size(rgb, 3) == 3 && isnumeric(rgb))
    error('MATLAB:images:rgb2gray:invalidSize', 'rgb2gray needs an RGB image or a colormap.');
end
pyport__note('supplied', 'rgb2gray');
pixels = double(reshape(rgb, [], 3));
gray = 0.298936021293775 * pixels(:, 1) + 0.587043074451121 * pixels(:, 2) ...
    + 0.114020904255103 * pixels(:, 3);
if isfloat(rgb) && any(gray < 0 | gray > 1 + 4 * eps)
    pyport__refuse('rgb2gray', 'for floating-point values outside 0 to 1');
elseif isfloat(rgb)
    gray(gray > 1) = 1;
end
if is_map
    gray = repmat(gray, 1, 3);
else
    gray = cast(reshape(gray, size(rgb, 1:2)), class(rgb));
end
end
