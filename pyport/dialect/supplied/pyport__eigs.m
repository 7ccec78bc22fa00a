function [V, D, flag] = pyport__eigs(varargin)
names = {'largestabs', 'smallestabs', 'largestreal', 'smallestreal'; 'lm', 'sm', 'lr', 'sr'};
at = place_of_sigma(varargin);
sigma = 'lm';
if at <= nargin
    sigma = varargin{at};
end
if ischar(sigma)
    sigma = regexprep(lower(sigma), '^([ls])a$', '$1r');
    sigma = char(names(2, any(strcmp(sigma, names))));
end
if isempty(sigma) || any(cellfun(@ischar, varargin(at + 1:end)))
    pyport__refuse('eigs', 'with these options');
elseif at <= nargin && ischar(sigma) && any(strcmpi(varargin{at}, names(1, :)))
    varargin{at} = sigma;
    if sigma(2) == 'r' && isnumeric(varargin{1}) && isreal(varargin{1}) && issymmetric(varargin{1})
        varargin{at}(2) = 'a';
    end
end
pyport__note('supplied', 'eigs');
state = rand('state');  % MATLAB's first vector comes from a stream of its own
[V, D, flag] = eigs(varargin{:});
rand('state', state);
d = diag(D);
[~, order] = sort(distance(d, sigma));
V = V(:, order);
D = diag(d(order));
if nargout < 2
    V = d(order);
end
end

function at = place_of_sigma(given)
% After the matrix, or a function and its size; a second matrix, if any; and the count.
at = 3 + ~isnumeric(given{1});
at = at + (numel(given) >= at - 1 && ~isscalar(given{at - 1}));
end

function far = distance(d, sigma)
if isnumeric(sigma)
    far = abs(d - sigma);
elseif sigma(2) == 'm'
    far = abs(d);
else
    far = real(d);
end
if ischar(sigma) && sigma(1) == 'l'
    far = -far;
end
end
