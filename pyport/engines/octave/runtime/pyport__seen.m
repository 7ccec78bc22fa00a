function value = pyport__seen(probe, value)
% Note the class and the form of a value, and pass it on. trace/shapes.py reads the notes.
global pyport__shapes pyport__last_shapes pyport__shapes_left
if isempty(pyport__shapes_left)
    pyport__shapes_left = 40000;
end
pyport__shapes_left = pyport__shapes_left - 1;
if pyport__shapes_left < 0
    error('enough has been seen');
end
if builtin('isnumeric', value)
    some = value(1:min(end, 200));
    traits = [iscomplex(value), issparse(value), ~any(mod(real(some), 1) ~= 0)];
else
    traits = [false, builtin('issparse', value), false];
end
shape = [class(value), sprintf(' %d', probe, traits, min(size(value), 2))];
if probe > numel(pyport__last_shapes) || ~strcmp(shape, pyport__last_shapes{probe})
    pyport__last_shapes{probe} = shape;
    pyport__shapes{end + 1} = shape;
end
end
