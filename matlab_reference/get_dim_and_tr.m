function tests = get_dim_and_tr(node)
% The node's tests, root first, as one row of triples:
% feature, threshold, and -1 for "below" or +1 for "above".
tests = zeros(1, 0);
while ~isempty(node)
    if ~isempty(node.right_constrain)
        tests = [node.dim, node.right_constrain, -1, tests];
    end
    if ~isempty(node.left_constrain)
        tests = [node.dim, node.left_constrain, 1, tests];
    end
    node = node.parent;
end
end
