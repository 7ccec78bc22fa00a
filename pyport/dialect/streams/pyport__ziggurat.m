function values = pyport__ziggurat(count)
% COUNT normal numbers by Marsaglia and Tsang's ziggurat (2000), with MATLAB's constants and
% bit layout. A try and a uniform number each take one pair of words from the stream.
persistent edges block block_values block_inside
if isempty(edges)
  mlock();
  edges = layer_edges();
end

% Loops draw a few at a time, so keep the tries of the 624 words that the twister holds.
if count <= 32
  state = rand('twister');
  left = double(state(625));
  if left > 2 * count && mod(left, 2)
    if isempty(block) || any(state(1:624) ~= block)
      block = state(1:624);
      [block_values, block_inside] = tries(block, edges);
    end
    pairs = (625 - left) / 2 + (1:count);
    if all(block_inside(pairs))
      values = block_values(pairs);
      state(625) = left - 2 * count;
      rand('twister', state);
      return
    end
  end
end

largest_batch = 2^15;  % its temporaries stay in the processor's cache
values = zeros(count, 1);
filled = 0;
while filled < count
  % Each number takes at least one try, so no batch can read too far.
  more = batch(min(count - filled, largest_batch), edges);
  values(filled + 1:filled + numel(more)) = more;
  filled = filled + numel(more);
end
end

function edges = layer_edges()
% Layer k, from 1 at the peak, lies between edges k and k + 1.
tail_start = 3.6541528853610088;
area = 0.004928673233974658;  % tail_start times its density, plus the area beyond it
edges = [zeros(255, 1); tail_start; area / density(tail_start)];
for k = 255:-1:2
  edges(k) = sqrt(-2 * log(density(edges(k + 1)) + area / edges(k + 1)));
end
% MATLAB's published draws show that its edges have 15 digits.
edges = sscanf(sprintf('%.15g ', edges), '%f');
end

function y = density(x)
y = exp(-0.5 * x .* x);
end

function [values, inside, layers] = tries(words, edges)
% Each pair's candidate, and whether it lies within its layer's inner edge.
words = double(temper(words(:)));
first = words(1:2:end);
second = words(2:2:end);
top = floor(second / 2^24);
layers = top + 1;
% From -1 to 1: the top 29 bits of one word, then the low 24 of the next.
positions = (floor(first / 8) * 2^24 + (second - top * 2^24)) * 2^-52 - 1;
values = positions .* edges(layers + 1);
inside = abs(values) <= edges(layers);
end

function words = temper(words)
% MT19937's last step, from a word of its state to a word of its output.
words = bitxor(words, bitshift(words, -11));
words = bitxor(words, bitand(bitshift(words, 7), uint32(2636928640)));
words = bitxor(words, bitand(bitshift(words, 15), uint32(4022730752)));
words = bitxor(words, bitshift(words, -18));
end

function values = batch(count, edges)
% Read every pair as a try, then find those that were uniform numbers for the try before.
[words, uniforms] = pyport__read_pairs(count);
[values, kept, layers] = tries(words, edges);
outside = find(~kept);
spent = false(count, 1);

% Only these can spend another outside try, or read beyond the batch: take them in order.
tangled = outside(layers(outside) == 256 | ~kept(min(outside + 1, count)));
for pair = tangled(:)'
  if spent(pair)
    continue
  elseif layers(pair) == 256
    [distance, last] = tail(edges(256), uniforms, pair);
    values(pair) = sign(values(pair)) * distance;
    kept(pair) = true;
    spent(pair + 1:last) = true;
  elseif pair == count
    uniforms(pair + 1) = rand();
  else
    spent(pair + 1) = true;
  end
end

wedge = outside(~spent(outside) & layers(outside) < 256);
top = density(edges(layers(wedge)));
bottom = density(edges(layers(wedge) + 1));
kept(wedge) = bottom + uniforms(wedge + 1) .* (top - bottom) < density(values(wedge));
spent(wedge + 1) = true;
values = values(kept & ~spent(1:count));
end

function [distance, last] = tail(start, uniforms, last)
% Marsaglia's method, over the uniform numbers after LAST and then over new ones.
while true
  u = uniforms(last + 1:min(last + 2, end));
  u = [u(:); rand(2 - numel(u), 1)];
  last = last + 2;
  excess = -log(u(1)) / start;
  if -2 * log(u(2)) > excess * excess
    distance = start + excess;
    return
  end
end
end
