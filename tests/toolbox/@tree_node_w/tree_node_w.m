function node = tree_node_w(max_split)
% A stand-in for a user's toolbox: an old-style class, whose fields are private and its own.
node = class(struct('tests', zeros(1, 0), 'budget', max_split), 'tree_node_w');
end
