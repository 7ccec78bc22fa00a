function outputs = pyport__with_states(name, given, count)
% The outputs of a function that shows a system's states, unless Octave would have to choose them.
if ~isempty(given) && isa(given{1}, 'tf')
    pyport__refuse(name, 'for a transfer function, to which Octave gives other states');
end
[outputs{1:max(count, 1)}] = feval(name, given{:});
end
