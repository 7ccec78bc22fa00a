function values = pyport__randi(bounds, varargin)
% MATLAB's randi: one uniform number for each value.
if ~(isnumeric(bounds) || islogical(bounds)) || ~isreal(bounds) || ~any(numel(bounds) == [1, 2])
  error('MATLAB:randi:invalidLimits', 'randi: the bounds must be IMAX or [IMIN, IMAX]');
end
bounds = [1, double(bounds(:)')];
low = bounds(end - 1);
high = bounds(end);
span = high - low + 1;
if ~(span >= 1 && span <= 2^53) || any(bounds ~= floor(bounds))
  error('MATLAB:randi:invalidLimits', ...
        'randi: the bounds must be whole numbers, in order and less than 2^53 apart');
end

if ~any(cellfun('isclass', varargin, 'char'))
  values = low + floor(span * rand(varargin{:}));
  return
end
classes = {'double', 'single', 'int8', 'uint8', 'int16', 'uint16', 'int32', 'uint32', 'logical'};
[shape, prototype] = pyport__draw_options('randi', varargin, classes);
if any(double(feval(class(prototype), bounds)) ~= bounds)
  error('MATLAB:randi:invalidLimits', 'randi: the bounds do not fit in %s', class(prototype));
end
values = pyport__draw_like('randi', prototype, @() low + floor(span * rand(shape)));
end
