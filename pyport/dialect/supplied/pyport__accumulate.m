function y = pyport__accumulate(name, neutral, x, options)
% sum or prod, in which an omitted NaN counts as NEUTRAL.
[dims, has] = pyport__dims_and_flags(name, x, options, ...
    {'all', 'omitnan', 'includenan', 'default', 'double', 'native'});
pyport__note('supplied', name);
[slices, restore] = pyport__slices(x, dims);
if has.double || ischar(x)
    slices = double(slices);
end
if has.omitnan && isfloat(slices)
    slices(isnan(slices)) = neutral;
end
if has.native
    y = restore(feval(name, slices, 1, 'native'));
else
    y = restore(feval(name, slices, 1));
end
end
