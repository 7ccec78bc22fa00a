function state = pyport__twister_state(state)
% Get or set the stream's place: 624 words, then how many of them have been read.
% Octave's own last element counts down instead, to 1.
if nargin == 0
  state = rand('twister');
  state(625) = 625 - state(625);
  return
end
if ~isnumeric(state) || numel(state) ~= 625 || state(625) < 1 || state(625) > 624
  error('MATLAB:rng:badSettings', 'rng: only a saved state of the twister can be restored');
end
state = double(state(:));
rand('twister', [state(1:624); 625 - state(625)]);

% Octave's library also draws from these. Their values are not MATLAB's, but they should repeat.
key = state([2, 3, 625]);
randn('state', [key; 1]);
rande('state', [key; 2]);
randg('state', [key; 3]);
randp('state', [key; 4]);
end
