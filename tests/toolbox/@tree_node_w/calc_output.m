function inside = calc_output(node, X)
triples = reshape(node.tests, 3, []);
passes = X(triples(1, :), :) .* triples(3, :)' > (triples(2, :) .* triples(3, :))';
inside = double(all(passes, 1));
end
