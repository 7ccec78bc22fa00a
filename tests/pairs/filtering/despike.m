function [clean, spikes] = despike(x, width, limit)
% Replace the samples that stray from their neighbours' median.
clean = x;
spikes = [];
for i = 1:numel(x)
    lo = max(1, i - width);
    hi = min(numel(x), i + width);
    centre = median(x(lo:hi));
    if abs(x(i) - centre) > limit
        clean(i) = centre;
        spikes(end + 1) = i;
    end
end
clean = moving_average(clean);
end
