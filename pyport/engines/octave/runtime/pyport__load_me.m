function pyport__load_me(file, name)
% Called by the stub of lazy.py, which then calls the rewritten file that has replaced it.
if pyport__touch('pyport__load_me', {file})
    builtin('clear', '-functions', name);
end
end
