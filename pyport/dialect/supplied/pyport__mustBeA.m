function pyport__mustBeA(value, classes)
classes = cellstr(classes);
if any(strcmp(classes, 'string')) && ischar(value) && ~any(strcmp(classes, 'char'))
    pyport__refuse('mustBeA', 'for the class string');
end
holds = isempty(classes) || any(cellfun(@(name) isa(value, name), classes));
pyport__validate('mustBeA', holds, ['of the class ' strjoin(classes, ' or ')]);
end
