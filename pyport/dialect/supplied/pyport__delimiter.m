function delimiter = pyport__delimiter(name, delimiter)
% The character that a Delimiter option stands for.
words = {'comma', 'space', 'tab', '\t', 'semi', 'bar'};
characters = [', ', char([9 9]), ';|'];
if ischar(delimiter) && any(strcmp(delimiter, words))
    delimiter = characters(strcmp(delimiter, words));
elseif ~ischar(delimiter) || ~isscalar(delimiter) || ~any(delimiter == characters)
    pyport__refuse(name, 'with this delimiter');
end
end
