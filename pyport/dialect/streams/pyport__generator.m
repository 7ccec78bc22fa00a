function [type, seed] = pyport__generator(new_type, new_seed)
% Get or set what was last asked for: the generator's name, or 'Legacy', and the seed.
persistent last_type last_seed
if nargin > 0
  mlock();
  last_type = new_type;
  last_seed = new_seed;
elseif isempty(last_type)
  last_type = 'twister';
  last_seed = 0;
end
type = last_type;
seed = last_seed;
end
