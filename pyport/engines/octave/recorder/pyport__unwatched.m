function [handle, number] = pyport__unwatched(handle)
% The handle behind a spy, and the spy's number. Anything else is itself, with the number 0.
number = 0;
if builtin('isa', handle, 'function_handle') && ~isempty(strfind(builtin('func2str', handle), 'pyport__spy'))
    about = builtin('functions', handle);
    number = about.workspace{1}.pyport__number;
    handle = about.workspace{1}.pyport__handle;
end
end
