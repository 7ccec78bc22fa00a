function state = pyport__seeded_state(seed)
% The state that MT19937's standard seeding gives. Octave's own seeding gives another.
% It takes milliseconds, so the most recently used are kept.
persistent seeds states
most_kept = 16;
mlock();
known = seeds == seed;
if any(known)
  state = states{known};
else
  state = expand(seed);
end
others = find(~known, most_kept - 1);
seeds = [seed, seeds(others)];
states = [{state}, states(others)];
end

function state = expand(seed)
if seed == 0
  seed = 5489;
end
state = [seed; zeros(623, 1); 624];
word = seed;
for k = 1:623
  word = bitxor(word, floor(word / 2^30));
  % Times 1812433253, which is 27655 * 2^16 + 35173, in parts that a double holds exactly.
  word = mod(mod(27655 * word, 65536) * 65536 + 35173 * word + k, 2^32);
  state(k + 1) = word;
end
end
