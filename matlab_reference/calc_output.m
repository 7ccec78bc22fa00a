function inside = calc_output(node, X)
% 1 for each column of X that lies in the node's region, 0 for the rest.
inside = ones(1, size(X, 2));
while ~isempty(node)
    if ~isempty(node.right_constrain)
        inside = inside .* (X(node.dim, :) < node.right_constrain);
    end
    if ~isempty(node.left_constrain)
        inside = inside .* (X(node.dim, :) > node.left_constrain);
    end
    node = node.parent;
end
end
