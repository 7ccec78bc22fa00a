function medians = pyport__column_medians(x, omit_nan)
[height, width] = size(x);
if height == 0
    medians = NaN(1, width, class(x));
    return
elseif isinteger(x)
    % Octave 7 saturates the sum of the middle pair, and Octave 10 rounds a negative tie up.
    if any(abs(x(:)) > flintmax / 2)
        pyport__refuse('median', 'for integers that a double cannot hold');
    end
    medians = cast(median(double(x), 1), class(x));
    return
elseif ~isfloat(x)
    medians = median(x, 1);
    return
end
counts = sum(~isnan(x), 1);
% Sorting puts each NaN last, so the middle of the others is found by their count.
x = sort(x, 1);
starts = height * (0:width - 1);
below = x(starts + max(1, ceil(counts / 2)));
above = x(starts + floor(counts / 2) + 1);
medians = (below + above) / 2;
overflowed = isinf(medians);
medians(overflowed) = below(overflowed) / 2 + above(overflowed) / 2;
if ~omit_nan
    medians(counts < height) = NaN;
end
end
