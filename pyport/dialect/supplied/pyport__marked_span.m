function span = pyport__marked_span(name, text, mark)
% The first and last index of MARK, a position or some text, in TEXT. Empty if it is absent.
if ischar(mark) && isrow(mark) && ~isempty(mark)
    span = min(strfind(text, mark));
    span = [span, span + numel(mark) - 1];
elseif isnumeric(mark) && isscalar(mark) && all(double(text) < 128)
    span = [mark, mark];
else
    pyport__refuse(name, 'beyond one text to look for, or one position in ASCII text');
end
end
