function node = tree_node_w(max_split)
% An empty node. It covers every sample and only carries max_split.
node = struct('left_constrain', [], 'right_constrain', [], 'dim', [], ...
              'max_split', max_split, 'parent', []);
end
