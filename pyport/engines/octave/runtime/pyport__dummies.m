function array = pyport__dummies(array)
% Let a plain array, as from zeros(1, n), take dummies as its elements.
if isnumeric(array)
    one = pyport__dummy('graphics handle');
    array = builtin('subsref', one, struct('type', '()', 'subs', {{ones(size(array))}}));
end
end
