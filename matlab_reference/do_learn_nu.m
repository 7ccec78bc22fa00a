function [left, right, split_error] = do_learn_nu(node, X, labels, weights, parent)
% The single cut with the least weighted error, over all features.
check_samples(X, labels);
if nargin < 5
    parent = [];
end
positive = weights .* (labels == 1);
negative = weights .* (labels ~= 1);
split_error = Inf;
for d = 1:size(X, 1)
    [sorted, order] = sort(X(d, :));
    is_new = [true, sorted(2:end) ~= sorted(1:end-1)];
    v = sorted(is_new);
    group = cumsum(is_new);
    P = cumsum(accumarray(group', positive(order)'));
    N = cumsum(accumarray(group', negative(order)'));
    [cost_a, k_a] = min((P + N(end)) - N);
    [cost_b, k_b] = min((N + P(end)) - P);
    cost = min(cost_a, cost_b);
    if cost < split_error
        if cost_a < cost_b
            k = k_a;
        else
            k = k_b;
        end
        split_error = cost;
        dim = d;
        threshold = (v(k) + v(min(k + 1, numel(v)))) / 2;
    end
end
left = struct('left_constrain', [], 'right_constrain', threshold, 'dim', dim, ...
              'max_split', node.max_split, 'parent', parent);
right = struct('left_constrain', threshold, 'right_constrain', [], 'dim', dim, ...
               'max_split', node.max_split, 'parent', parent);
end
