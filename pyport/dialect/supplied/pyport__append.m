function joined = pyport__append(varargin)
joined = {''};
for k = 1:nargin
    texts = pyport__texts('append', varargin{k});
    % Broadcasting the positions pairs the texts.
    left = reshape(1:numel(joined), size(joined)) + zeros(size(texts));
    right = reshape(1:numel(texts), size(texts)) + zeros(size(joined));
    joined = arrayfun(@(a, b) [joined{a}, texts{b}], left, right, 'UniformOutput', false);
end
pyport__note('supplied', 'append');
if iscellstr(varargin)
    joined = joined{1};
end
end
