function y = moving_average(x)
taps = [1, 2, 1] / 4;
y = conv(x, taps, 'same');
end
