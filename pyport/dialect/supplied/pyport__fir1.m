function [taps, denominator] = pyport__fir1(order, cutoffs, varargin)
% The ideal filter's impulse response under a window.
is_word = cellfun(@ischar, varargin);
words = lower(varargin(is_word));
windows = varargin(~is_word & ~cellfun(@isempty, varargin));
if ~all(ismember(words, {'low', 'high', 'bandpass', 'stop', 'dc-0', 'dc-1', 'scale', 'noscale'}))
    pyport__refuse('fir1', 'with this option');
end
edges = [0, cutoffs(:)', 1];
if any(diff(edges) <= 0)
    error('signal:fir1:FreqsOutOfRange', 'Cutoffs must increase, and lie between 0 and 1.');
end
passes_zero = any(ismember(words, {'stop', 'dc-1'})) ...
    || (isscalar(cutoffs) && ~any(ismember(words, {'high', 'dc-0'})));
passbands = 2 - passes_zero:2:numel(edges) - 1;
low = edges(passbands)';
high = edges(passbands + 1)';
% An odd order cannot pass the Nyquist frequency.
order = order + (high(end) == 1 && mod(order, 2) == 1);
windows{end + 1} = hamming(order + 1);
if numel(windows{1}) ~= order + 1
    error('signal:fir1:MismatchedWindowLength', 'The window must have %d elements.', order + 1);
end
pyport__note('supplied', 'fir1');
lags = (0:order) - order / 2;
taps = sum(high .* sinc(high * lags) - low .* sinc(low * lags), 1) .* windows{1}(:)';
if ~any(strcmp(words, 'noscale'))
    if passes_zero
        centre = 0;
    elseif high(1) == 1
        centre = 1;
    else
        centre = (low(1) + high(1)) / 2;
    end
    taps = taps / abs(sum(taps .* cos(pi * centre * lags)));
end
denominator = 1;
end
