function order = pyport__randperm(n, count)
% MATLAB's randperm. With a count it is Octave's own, which draws from the same stream.
if ~isnumeric(n) || ~isscalar(n) || n < 0 || n ~= floor(n)
  error('MATLAB:randperm:inputType', 'randperm: N must be a whole number, and not negative');
end
if nargin == 1
  [~, order] = sort(rand(1, n));
else
  pyport__note('unestablished', 'randperm(n, k)');
  order = randperm(n, count);
end
end
