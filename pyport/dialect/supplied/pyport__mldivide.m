function x = pyport__mldivide(a, b)
x = pyport__divided(a, b, true);
end
