function [variances, means] = pyport__variance(name, x, options)
% What var, std and nanstd share. OPTIONS may start with a weight.
weight = 0;
if ~isempty(options) && ~ischar(options{1})
    if ~isempty(options{1})
        weight = options{1};
    end
    options(1) = [];
elseif any(strcmpi(options, 'all'))
    pyport__refuse(name, 'with ''all'' in the place of the weight');
end
[dims, has] = pyport__dims_and_flags(name, x, options, {'all', 'omitnan', 'includenan'});
if islogical(x)
    x = double(x);
elseif ~isfloat(x)
    pyport__refuse(name, ['for the class ' class(x)]);
end
pyport__note('supplied', name);
[slices, restore] = pyport__slices(full(x), dims);
kept = ~(has.omitnan & isnan(slices));
slices(~kept) = 0;
if isequal(weight, 0) || isequal(weight, 1)
    weights = double(kept);
elseif isscalar(dims) && numel(weight) == size(slices, 1) && all(weight >= 0)
    weights = weight(:) .* kept;
else
    error('MATLAB:var:invalidWgts', 'The weight must be 0, 1 or one number for each observation.');
end
total = sum(weights, 1);
means = sum(weights .* slices, 1) ./ total;
if isequal(weight, 0)
    total = total - (total > 1);
end
variances = restore(sum(weights .* abs(slices - means) .^ 2, 1) ./ total);
means = restore(means);
end
