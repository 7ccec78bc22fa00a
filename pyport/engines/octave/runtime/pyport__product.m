function product = pyport__product(left, right)
% left * right, moved in proportion to the terms of each sum. Equal terms are moved alike, so where
% they cancel, the product would seem to have no noise at all.
if isscalar(left) || isscalar(right) || ~isfloat(left) || ~isfloat(right)
    product = pyport__perturbed(left * right, 'arithmetic');
    return;
elseif rows(left) == columns(right) && isequal(left', right)
    product = right' * right;  % which Octave makes exactly symmetric
else
    product = left * right;
end
terms = abs(left) * abs(right);
if ishermitian(product)
    terms = max(terms, terms.');
end
terms(isinf(terms) | isnan(terms)) = 0;
count = min(columns(left), ceil(nnz(left) / max(rows(left), 1)));
product = product + (pyport__perturbed(terms, 'partial sums') - terms) * max([1, sqrt(count) / 4, count / 64]);
product = pyport__perturbed(product, 'arithmetic');
end
