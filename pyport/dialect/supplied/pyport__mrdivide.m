function x = pyport__mrdivide(a, b)
x = pyport__divided(a, b, false);
end
