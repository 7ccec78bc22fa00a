function y = pyport__nthroot(x, n)
y = nthroot(x, n);
is_whole = round(y) .^ n == x & y ~= round(y);
y(is_whole) = round(y(is_whole));
end
