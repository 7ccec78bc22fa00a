function pyport__move_stream(state)
% Go to a recorded place. MATLAB's one generator has one column, and Octave's two have one each.
if columns(state) == 1
  pyport__twister_state(state);
else
  state = double(state);
  state(625, :) = 625 - state(625, :);
  rand('state', state(:, 1));
  randn('state', state(:, 2));
end
end
