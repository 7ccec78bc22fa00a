function pyport__mustBeFolder(value)
holds = pyport__is_text(value) && all(isfolder(value));
pyport__validate('mustBeFolder', holds, 'an existing folder');
end
