function previous = pyport__rng(seed, generator)
% MATLAB's rng. The one stream lives in the generator behind Octave's own rand.
if nargout > 0 || nargin == 0
  [type, last_seed] = pyport__generator();
  previous = struct('Type', type, 'Seed', uint32(last_seed), 'State', pyport__twister_state());
end
if nargin == 0
  return
end
if isstruct(seed) && nargin == 1
  restore(seed);
  return
end

type = 'twister';
if nargin == 2
  type = generator_named(generator);
elseif ischar(seed) && ~any(strcmpi(seed, {'default', 'shuffle'}))
  type = generator_named(seed);
  seed = 0;
end
seed = seed_number(seed);
pyport__twister_state(pyport__seeded_state(seed));
pyport__generator(type, seed);
end

function type = generator_named(name)
others = {'simdTwister', 'combRecursive', 'multFibonacci', 'philox', 'threefry', ...
          'v4', 'v5uniform', 'v5normal'};
if strcmpi(name, 'twister')
  type = 'twister';
elseif ischar(name) && any(strcmpi(name, others))
  type = others{strcmpi(name, others)};
  pyport__note('unestablished', ['rng(seed, ''' type ''')']);
else
  error('MATLAB:rng:unknownRNGType', 'rng: there is no such generator');
end
end

function seed = seed_number(seed)
if isnumeric(seed) && isscalar(seed) && isreal(seed) && seed >= 0 && double(seed) < 2^32
  if seed ~= floor(seed)
    pyport__note('unestablished', 'rng(seed) with a fractional seed');
  end
  seed = floor(double(seed));
elseif strcmpi(seed, 'default')
  seed = 0;
elseif strcmpi(seed, 'shuffle')
  % From the stream, not the clock, so that the port can follow.
  pyport__note('unestablished', 'rng(''shuffle'')');
  seed = floor(rand() * 2^32);
else
  error('MATLAB:rng:badSeed', ...
        'rng: the seed must be from 0 to 2^32 - 1, ''default'', ''shuffle'' or saved settings');
end
end

function restore(settings)
if ~all(isfield(settings, {'Type', 'Seed', 'State'}))
  error('MATLAB:rng:badSettings', 'rng: saved settings have the fields Type, Seed and State');
end
if ~strcmp(settings.Type, 'Legacy')
  generator_named(settings.Type);
end
pyport__twister_state(settings.State);
pyport__generator(settings.Type, settings.Seed);
end
