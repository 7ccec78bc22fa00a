function yes = pyport__is_text(value)
if ischar(value)
    value = {value};
end
yes = iscellstr(value) && all(cellfun(@(text) isrow(text) || isequal(size(text), [0 0]), value(:)));
end
