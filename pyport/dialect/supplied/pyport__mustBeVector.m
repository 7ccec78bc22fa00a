function pyport__mustBeVector(value, option)
if nargin > 1 && ~strcmpi(option, 'allow-all-empties')
    pyport__refuse('mustBeVector', 'with this option');
end
pyport__validate('mustBeVector', isvector(value) || (nargin > 1 && isempty(value)), 'a vector');
end
