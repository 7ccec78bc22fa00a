function [x, rep] = solve_lu(A, b)
% Gaussian elimination with row pivoting.
n = numel(b);
rep.pivots = zeros(1, n - 1);
for k = 1:n - 1
    [~, p] = max(abs(A(k:n, k)));
    p = p + k - 1;
    rep.pivots(k) = p;
    A([k, p], :) = A([p, k], :);
    b([k, p]) = b([p, k]);
    for i = k + 1:n
        factor = A(i, k) / A(k, k);
        A(i, :) = A(i, :) - factor * A(k, :);
        b(i) = b(i) - factor * b(k);
    end
end
x = zeros(n, 1);
for i = n:-1:1
    x(i) = (b(i) - A(i, i + 1:n) * x(i + 1:n)) / A(i, i);
end
rep.volume = abs(prod(diag(A)));
end
