function about = functions(handle)
% As func2str.m does, hide what we have put in.
about = builtin('functions', pyport__unwatched(handle));
about.function = func2str(handle);
end
