function callee = pyport__callee(callee)
% A function's name that was put together as the program ran leads to our function too.
if ischar(callee) && any(strcmp(callee, pyport__session('renamed')))
    callee = ['pyport__', callee];
end
end
