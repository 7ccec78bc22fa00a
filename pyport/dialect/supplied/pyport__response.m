function outputs = pyport__response(name, given, count, answer)
% A function of a linear system, which draws if no output is asked for. `answer` gives the outputs.
outputs = cell(1, count);
if isempty(given) || ~isa(given{1}, 'lti')
    [outputs{:}] = feval(name, given{:});
elseif count == 0
    pyport__plots(name, given, 0);
elseif nargin < 4
    pyport__refuse(name, 'with outputs');
else
    [outputs{:}] = answer(given{:});
end
end
