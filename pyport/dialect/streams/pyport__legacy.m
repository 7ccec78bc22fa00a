function state = pyport__legacy(name, keyword, value)
% rand(keyword, value) and randn(keyword, value), which all get or set the one stream.
form = sprintf('%s(''%s'', s)', name, lower(keyword));
is_twister = strcmp(form, 'rand(''twister'', s)');
if ~is_twister && ~any(strcmpi(keyword, {'state', 'seed'}))
  error('MATLAB:rand:unknownOption', '%s: unknown option ''%s''', name, keyword);
end
if nargin == 2
  pyport__note('unestablished', sprintf('%s(''%s'')', name, lower(keyword)));
  state = double(pyport__twister_state());
  return
end
if ~isnumeric(value) || isempty(value) || ~isreal(value) || ~all(isfinite(value(:)))
  error('MATLAB:rand:badSeed', '%s: the seed or state must be finite real numbers', name);
end

if numel(value) == 625
  seed = 0;
  pyport__twister_state(value);
else
  seed = mod(floor(sum(double(value(:)))), 2^32);
  pyport__twister_state(pyport__seeded_state(seed));
end
pyport__generator('Legacy', seed);
% Published output shows that rand('twister', s) is rng(s), but not that 0 means 5489 there too.
if ~(is_twister && isscalar(value) && value == seed && seed > 0)
  pyport__note('unestablished', form);
end
end
