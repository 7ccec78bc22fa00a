function y = pyport__moving(name, statistic, x, window, options)
% Apply STATISTIC, which skips the NaNs of each column, to a sliding window.
endpoints = 'shrink';
at = find(strcmpi(options, 'Endpoints'), 1);
if ~isempty(at)
    endpoints = options{at + 1};
    options(at:at + 1) = [];
end
[dims, has] = pyport__dims_and_flags(name, x, options, {'omitnan', 'includenan'});
if ~any(strcmpi(endpoints, {'shrink', 'discard', 'fill'}))
    pyport__refuse(name, 'with endpoints other than ''shrink'', ''discard'' and ''fill''');
elseif ~isfloat(x)
    pyport__refuse(name, ['for the class ' class(x)]);
elseif any(window ~= fix(window) | window < isscalar(window)) || ~any(numel(window) == [1 2])
    pyport__refuse(name, 'with a window that is not a whole number of elements');
end
pyport__note('supplied', name);
window = double(window);
if isscalar(window)
    window = [floor(window / 2), ceil(window / 2) - 1];
end
[slices, restore] = pyport__slices(full(x), dims(1));
[height, width] = size(slices);
padded = [NaN(window(1), width); slices; NaN(window(2), width)];
spoilt = isnan(padded) & ~has.omitnan;
if ~strcmpi(endpoints, 'fill')
    spoilt([1:window(1), window(1) + height + 1:end], :) = false;
end
starts = reshape((1:height)' + size(padded, 1) * (0:width - 1), 1, []);
offsets = (0:sum(window))';
% Work in batches, since all windows at once may not fit in memory.
batch = ceil(1e6 / numel(offsets));
y = slices;
for first = 1:batch:numel(starts)
    chosen = first:min(first + batch - 1, numel(starts));
    places = starts(chosen) + offsets;
    values = statistic(reshape(padded(places), size(places)));
    values(any(reshape(spoilt(places), size(places)), 1)) = NaN;
    y(chosen) = values;
end
if strcmpi(endpoints, 'discard')
    y = y(window(1) + 1:height - window(2), :);
end
y = restore(y);
end
