% Smooth a noisy pulse train, and find where each beat begins.
rng(3);
fs = 50;
t = (0:499) / fs;
signal = (mod(0:499, 40) < 8) + 0.25 * randn(1, 500);

smooth = zeros(size(signal));
for i = 2:numel(signal)
    smooth(i) = 0.7 * smooth(i - 1) + 0.3 * signal(i);
end

level = mean(smooth) + std(smooth);
above = smooth > level;
onsets = find(above(2:end) & ~above(1:end-1)) + 1;
bpm = 60 / median(diff(t(onsets)));

plot(t, smooth, t(onsets), smooth(onsets), 'o');
title(sprintf('%.0f beats a minute', bpm));
