function [words, uniforms] = pyport__read_pairs(count)
% Read COUNT pairs of words from the stream, untempered, and the uniform number of each pair.
% rand drops 11 bits of a pair that the ziggurat needs, so the words come from its states.
pairs_per_state = 312;
whole = floor(count / pairs_per_state);
states = zeros(625, whole + 2, 'uint32');
uniforms = zeros(pairs_per_state, whole);
states(:, 1) = rand('twister');
rand('twister', states(:, 1));  % leaves Octave's old generators, should a library have chosen them
for k = 1:whole
  uniforms(:, k) = rand(pairs_per_state, 1);
  states(:, k + 1) = rand('twister');
end
uniforms = [uniforms(:); rand(count - numel(uniforms), 1)];
states(:, end) = rand('twister');

already_read = 625 - double(states(625, 1));
words = states(1:624, :);
words = words(already_read + 1:already_read + 2 * count);
end
