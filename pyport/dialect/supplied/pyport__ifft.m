function x = pyport__ifft(spectrum, varargin)
if nargin == 1 || ~ischar(varargin{end})
    x = ifft(spectrum, varargin{:});
    return
end
symmetry = validatestring(varargin{end}, {'symmetric', 'nonsymmetric'});
pyport__note('supplied', 'ifft');
if strcmp(symmetry, 'nonsymmetric')
    x = ifft(spectrum, varargin{1:end - 1});
    return
end
dim = pyport__first_dim(spectrum);
if nargin > 3
    dim = varargin{2};
end
[slices, restore] = pyport__slices(spectrum, dim);
count = size(slices, 1);
if nargin > 2 && ~isempty(varargin{1})
    count = varargin{1};
    slices(end + 1:count, :) = 0;
end
% The second half is never read: it is taken to mirror the first.
slices = [slices(1:floor(count / 2) + 1, :); conj(slices(ceil(count / 2):-1:2, :))];
x = restore(real(ifft(slices, [], 1)));
end
