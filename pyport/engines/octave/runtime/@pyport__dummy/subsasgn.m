function value = subsasgn(value, subscripts, new)
% Setting a property does nothing.
if isscalar(subscripts) && strcmp(subscripts.type, '()') && isa(new, 'pyport__dummy')
    value = pyport__dummies(value);
    value(subscripts.subs{:}) = new(1);
elseif ~isobject(value)
    value = pyport__dummy('graphics handle');
end
end
