function values = pyport__rand(varargin)
% MATLAB's rand. Once pyport__rng has seeded it, Octave's own gives the same doubles.
if nargin == 0
  values = rand();
elseif ~any(cellfun('isclass', varargin, 'char'))
  values = rand(varargin{:});
elseif ischar(varargin{1}) && ~any(strcmp(varargin{1}, {'double', 'single', 'like'}))
  if nargin == 1
    values = pyport__legacy('rand', varargin{1});
  else
    pyport__legacy('rand', varargin{:});
  end
else
  [shape, prototype] = pyport__draw_options('rand', varargin, {'double', 'single'});
  largest = 1;
  if isa(prototype, 'single')
    pyport__note('unestablished', 'rand(..., ''single'')');
    largest = 1 - 2^-24;  % so that none rounds up to 1
  end
  values = pyport__draw_like('rand', prototype, @() min(rand(shape), largest));
end
end
