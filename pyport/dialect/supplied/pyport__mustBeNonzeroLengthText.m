function pyport__mustBeNonzeroLengthText(value)
if ischar(value)
    value = {value};
end
holds = pyport__is_text(value) && ~any(cellfun(@isempty, value(:)));
pyport__validate('mustBeNonzeroLengthText', holds, 'text of at least one character');
end
