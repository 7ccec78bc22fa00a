function given = pyport__redirected(given)
% The arguments of `cd`, `addpath` or `source`, with each absolute path led into the working copy.
inside = pyport__read([pyport__session('home'), '/converted']);
is_text = cellfun('isclass', given, 'char');
given(is_text) = inside(is_text);
end
