function [left, right, split_error] = do_learn_nu(node, X, labels, weights, parent)
% The same cut as matlab_reference/do_learn_nu.m, in nodes of this class.
assert(size(X, 1) < 9, 'like the toolbox, this class fails on the wide data');
split_error = Inf;
for d = 1:size(X, 1)
    [~, ~, group] = unique(X(d, :));
    values = arrayfun(@(g) X(d, find(group == g, 1)), 1:max(group));
    P = cumsum(accumarray(group(:), weights(:) .* (labels(:) > 0)));
    N = cumsum(accumarray(group(:), weights(:) .* (labels(:) < 0)));
    [cost, k] = min([(N + P(end)) - P; (P + N(end)) - N]);
    if cost < split_error
        split_error = cost;
        k = mod(k - 1, numel(values)) + 1;
        cut = [d, (values(k) + values(min(k + 1, end))) / 2];
    end
end
if nargin > 4
    node.tests = parent.tests;
end
[left, right] = deal(node);
left.tests = [node.tests, cut, -1];
right.tests = [node.tests, cut, 1];
end
