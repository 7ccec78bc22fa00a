function result = pyport__each_text(name, value, change)
% Apply CHANGE to a character vector, or to each one in a cell array.
result = cellfun(change, pyport__texts(name, value), 'UniformOutput', false);
pyport__note('supplied', name);
if ischar(value)
    result = result{1};
end
end
