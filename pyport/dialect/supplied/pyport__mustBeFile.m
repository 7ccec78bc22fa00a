function pyport__mustBeFile(value)
pyport__validate('mustBeFile', pyport__is_text(value) && all(isfile(value)), 'an existing file');
end
