function shifted = pyport__bitshift(x, places, assumed)
if nargin < 3
    assumed = strrep(class(x), 'double', 'uint64');
end
if ~ischar(assumed) || ~any(strcmp(class(x), {'double', assumed})) || ~isinteger(cast(0, assumed))
    pyport__refuse('bitshift', 'for this class');
end
bits = cast(x, assumed);
if any(bits(:) ~= x(:))
    pyport__refuse('bitshift', ['for values that are not ' assumed]);
end
shifted = bitshift(bits, places);
% Octave may wrap a shift to the right by the whole width or more.
emptied = places + zeros(size(x)) <= -8 * numel(typecast(cast(0, assumed), 'uint8'));
if any(emptied(:))
    negative = (x < 0) & emptied;
    shifted(emptied) = -negative(emptied);
end
shifted = cast(shifted, class(x));
if nargin > 2 || any(shifted(:) ~= reshape(bitshift(x, places), [], 1))
    pyport__note('supplied', 'bitshift');
end
end
