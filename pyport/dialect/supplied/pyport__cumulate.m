function y = pyport__cumulate(name, step, neutral, x, options)
% cumsum or cumprod, in which an omitted NaN counts as NEUTRAL.
[dims, has] = pyport__dims_and_flags(name, x, options, ...
    {'omitnan', 'includenan', 'forward', 'reverse'});
pyport__note('supplied', name);
[slices, restore] = pyport__slices(x, dims(1));
if has.omitnan && isfloat(slices)
    slices(isnan(slices)) = neutral;
end
if has.reverse
    slices = flipud(slices);
end
if isinteger(slices)
    slices = in_class(name, step, slices);
else
    slices = feval(name, slices, 1);
end
if has.reverse
    slices = flipud(slices);
end
y = restore(slices);
end

function x = in_class(name, step, x)
% Integers keep their class, so each step may saturate. The loop is slow, and seldom needed.
exact = feval(name, double(x), 1);
if all(exact(:) >= intmin(class(x)) & exact(:) <= intmax(class(x)) & abs(exact(:)) < flintmax / 2)
    x = cast(exact, class(x));
    return
end
for k = 2:size(x, 1)
    x(k, :) = step(x(k - 1, :), x(k, :));
end
end
