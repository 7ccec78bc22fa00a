function value = pyport__caught(value, doubt)
% A guard that caught.py has placed, around an error or its identifier.
if strcmp(doubt, 'class')
    differs = isstruct(value) && all(isfield(value, {'message', 'identifier', 'stack'}));
else
    differs = strncmp(value, 'Octave:', 7) || (strcmp(doubt, 'MATLAB identifier') && isempty(value));
end
if differs
    pyport__block('caught error');
end
end
