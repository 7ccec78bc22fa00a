function [b, a] = pyport__ss2tf(A, B, C, D, input)
% Octave's cancels common factors too, so this is the determinant formula.
if nargin == 5
    B = B(:, input);
    D = D(:, input);
elseif size(B, 2) > 1
    error('ss2tf needs the number of an input if there are several.');
end
pyport__note('supplied', 'ss2tf');
a = poly(A);
b = zeros(size(C, 1), numel(a));
for row = 1:size(C, 1)
    b(row, :) = poly(A - B * C(row, :)) + (D(row) - 1) * a;
end
end
