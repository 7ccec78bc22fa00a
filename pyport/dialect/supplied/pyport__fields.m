function names = pyport__fields(value)
pyport__note('supplied', 'fields');
names = fieldnames(value);
end
