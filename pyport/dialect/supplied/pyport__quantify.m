function y = pyport__quantify(name, x, options)
% any or all.
dims = pyport__dims_and_flags(name, x, options, {'all'});
pyport__note('supplied', name);
[slices, restore] = pyport__slices(x, dims);
y = restore(feval(name, slices, 1));
end
