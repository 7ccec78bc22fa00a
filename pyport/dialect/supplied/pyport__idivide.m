function quotient = pyport__idivide(a, b, rounding)
if nargin < 3
    rounding = 'fix';
end
rounding = validatestring(rounding, {'fix', 'floor', 'ceil', 'round'});
quotient = a ./ b;
if ~isinteger(quotient)
    error('MATLAB:idivide:argsNotIntegers', 'idivide needs an integer argument.');
end
pyport__note('supplied', 'idivide');
if strcmp(rounding, 'round')
    return
elseif isinteger(a) && isinteger(b)
    % Without its remainder the division is exact, even where a double would not be.
    left = rem(a, b);
    side = double(sign(left)) .* double(sign(b));
    quotient = (a - left) ./ b + cast(feval(rounding, side / 2), class(quotient));
elseif isa(quotient, 'int64') || isa(quotient, 'uint64')
    pyport__refuse('idivide', 'for a 64-bit integer and a double');
else
    quotient = cast(feval(rounding, double(a) ./ double(b)), class(quotient));
end
end
