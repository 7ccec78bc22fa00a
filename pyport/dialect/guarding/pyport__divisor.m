function b = pyport__divisor(b)
% What is about to stand to the right of a slash, unless it leaves some unknowns free.
if ~isscalar(b) && isfloat(b) && ismatrix(b)
    pyport__divided(zeros(1, columns(b)), b, false);
end
end
