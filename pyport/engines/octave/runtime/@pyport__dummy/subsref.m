function varargout = subsref(value, subscripts)
% Any element is there, since we do not know how many lines a call would have drawn.
if isscalar(subscripts) && strcmp(subscripts.type, '()')
    varargout = {pyport__dummy(pyport__kind_of(value))};
else
    varargout = {pyport__unavailable()};
end
end
