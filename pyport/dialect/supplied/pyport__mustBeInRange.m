function pyport__mustBeInRange(value, low, high, varargin)
if ~all(ismember(varargin, {'inclusive', 'exclusive', 'exclude-lower', 'exclude-upper'}))
    pyport__refuse('mustBeInRange', 'with this option');
end
allows_low = ~any(ismember(varargin, {'exclusive', 'exclude-lower'}));
allows_high = ~any(ismember(varargin, {'exclusive', 'exclude-upper'}));
inside = (value > low | (allows_low & value == low)) ...
    & (value < high | (allows_high & value == high));
holds = (isnumeric(value) || islogical(value)) && isreal(value) && all(inside(:));
pyport__validate('mustBeInRange', holds, ['in the range ' mat2str([low, high])]);
end
