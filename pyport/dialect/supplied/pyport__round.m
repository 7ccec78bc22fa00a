function y = pyport__round(x, digits, kind, varargin)
if nargin == 1
    y = round(x);
    return
elseif nargin == 2
    kind = 'decimals';
end
if nargin > 3 || ischar(digits) || ~any(strcmpi(kind, {'decimals', 'significant'}))
    pyport__refuse('round', 'with options other than ''decimals'' and ''significant''');
elseif ~isfloat(x)
    pyport__refuse('round', ['to a number of digits for the class ' class(x)]);
elseif ~isscalar(digits) || digits ~= fix(digits)
    error('MATLAB:round:SecondArgType', 'The number of digits must be one integer.');
end
pyport__note('supplied', 'round');
y = round_real(real(x), double(digits), kind);
if ~isreal(x)
    y = complex(y, round_real(imag(x), double(digits), kind));
end
end

function y = round_real(x, digits, kind)
if strcmpi(kind, 'significant')
    digits = digits - 1 - floor(log10(abs(double(x))));
end
% Positive powers of ten are exact where negative ones are not, so divide by them.
up = 10 .^ max(digits, 0);
down = 10 .^ max(-digits, 0);
scaled = x .* up ./ down;
whole = round(scaled);
% 1.015 * 100 falls just short of the tie that its decimal form stands for.
spacing = eps(full(scaled));
tied = digits ~= 0 & abs(scaled - whole) >= 0.5 - spacing & spacing < 1e-3;
whole(tied) = fix(scaled(tied)) + sign(scaled(tied));
y = whole ./ up .* down;
untouched = ~(abs(scaled) < flintmax(class(x)));
y(untouched) = x(untouched);
end
