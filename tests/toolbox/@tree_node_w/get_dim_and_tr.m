function tests = get_dim_and_tr(node)
tests = node.tests;
end
