function a = pyport__coefficients(a)
% What is about to stand to the left of a backslash, unless it leaves some unknowns free.
if ~isscalar(a) && isfloat(a) && ismatrix(a)
    pyport__divided(a, zeros(rows(a), 1), true);
end
end
