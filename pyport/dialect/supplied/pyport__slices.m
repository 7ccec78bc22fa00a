function [slices, restore] = pyport__slices(x, dims)
% Lay each slice of X along DIMS out as a column. RESTORE puts a result per column back in place.
others = 1:max([ndims(x), dims]);
shape = size(x, others);
others(dims) = [];
order = [dims, others];
slices = reshape(permute(x, order), prod(shape(dims)), prod(shape(others)));
trailing = [ones(1, numel(dims) - 1), shape(others)];
% Octave reduces a 0-by-0 array to a scalar, which is one column too many.
width = size(slices, 2);
restore = @(y) ipermute(reshape(y(:, 1:width), [size(y, 1), trailing]), order);
end
