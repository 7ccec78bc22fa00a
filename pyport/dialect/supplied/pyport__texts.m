function texts = pyport__texts(name, value)
% A character vector or a cell array of them, as a cell array.
texts = value;
if ischar(value)
    texts = {value};
end
if ~pyport__is_text(texts)
    pyport__refuse(name, 'for anything but character vectors and cell arrays of them');
end
end
