function varargout = pyport__normalize(x, varargin)
dim = pyport__first_dim(x);
if ~isempty(varargin) && isnumeric(varargin{1})
    dim = varargin{1};
    varargin(1) = [];
end
if numel(varargin) > 2 || nargout > 1 || ~isfloat(x) || isempty(x)
    pyport__refuse('normalize', 'beyond a floating-point array, a dimension, a method and its type');
end
[method, type] = method_and_type(varargin{:});
[slices, restore] = pyport__slices(x, dim);
[means, counts] = pyport__column_means(slices, true);
centred = slices - means;
switch method
    case 'zscore'
        y = centred ./ sqrt(sum_of_powers(centred, 2) ./ (counts - 1));
    case 'scale'
        y = slices ./ sqrt(sum_of_powers(centred, 2) ./ (counts - 1));
    case 'center'
        y = centred;
        if strcmpi(type, 'median')
            y = slices - pyport__column_medians(slices, true);
        end
    case 'norm'
        y = slices ./ column_norms(slices, type);
    case 'range'
        y = slices - min(slices, [], 1);
        y = type(1) + (type(2) - type(1)) * (y ./ max(y, [], 1));
end
if any(~isfinite(y(:)) & ~isnan(slices(:)))
    pyport__refuse('normalize', 'for constant or infinite data');
end
pyport__note('supplied', 'normalize');
varargout = {restore(y)};
end

function [method, type] = method_and_type(method, type)
defaults = struct('zscore', 'std', 'scale', 'std', 'center', 'mean', 'norm', 2, 'range', [0 1]);
if nargin == 0
    method = 'zscore';
elseif ~ischar(method) || ~isfield(defaults, lower(method))
    pyport__refuse('normalize', 'with this method');
end
method = lower(method);
if nargin < 2
    type = defaults.(method);
end
is_number = isa(type, 'double') && isreal(type);
switch method
    case 'norm'
        is_known = is_number && isscalar(type) && type > 0;
    case 'range'
        is_known = is_number && numel(type) == 2 && type(1) < type(2);
    case 'center'
        is_known = ischar(type) && any(strcmpi(type, {'mean', 'median'}));
    otherwise
        is_known = ischar(type) && strcmpi(type, 'std');
end
if ~is_known
    pyport__refuse('normalize', ['with this type of ''' method '''']);
end
end

function norms = column_norms(x, p)
if p == Inf
    norms = max(abs(x), [], 1);
elseif p == 2
    norms = sqrt(sum_of_powers(x, 2));
else
    norms = sum_of_powers(x, p) .^ (1 / p);
end
end

function total = sum_of_powers(x, p)
x(isnan(x)) = 0;
total = sum(abs(x) .^ p, 1);
end
