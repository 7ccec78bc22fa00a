function [shape, prototype] = pyport__draw_options(name, options, classes)
% Split a draw's arguments into its size and a value of the kind wanted, one of CLASSES.
prototype = 0;
if numel(options) >= 2 && strcmpi(options{end - 1}, 'like')
  prototype = options{end};
  options(end - 1:end) = [];
elseif ischar(options{end}) && any(strcmp(options{end}, classes))
  prototype = feval(options{end}, 0);
  options(end) = [];
end
if any(cellfun('isclass', options, 'char')) || ~any(strcmp(class(prototype), classes))
  error('MATLAB:rand:invalidClass', '%s: the class must be one of:%s', ...
        name, sprintf(' %s', classes{:}));
end
shape = size(false(options{:}));
end
