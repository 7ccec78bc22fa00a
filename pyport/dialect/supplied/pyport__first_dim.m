function dim = pyport__first_dim(x)
% The dimension that MATLAB works along by default.
dim = max([1, find(size(x) ~= 1, 1)]);
end
