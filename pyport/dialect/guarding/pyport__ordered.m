function result = pyport__ordered(compare, a, b)
% A guard that ordering.py has placed. MATLAB compares only the real parts.
result = compare(a, b);
if (iscomplex(a) || iscomplex(b)) && ~isobject(a) && ~isobject(b) ...
   && ~isequal(result, compare(real(a), real(b)))
    pyport__block('complex <');
end
end
