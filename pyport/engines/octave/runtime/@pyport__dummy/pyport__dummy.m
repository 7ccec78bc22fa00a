function value = pyport__dummy(kind)
% What a plot call returns. shadows.py writes the methods that only pass it on.
if isa(kind, 'pyport__dummy')
    value = kind;
elseif ischar(kind)
    value = class(struct('kind', kind), 'pyport__dummy');
else
    value = pyport__dummies(kind);
end
end
