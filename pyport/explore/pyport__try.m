function [inputs, outputs, has_warned, has_drawn] = pyport__try(setup, call)
% Run the statements that make some arguments, and then the call. Only the call counts as coverage.
% Octave passes over these slips of shape, which say that an argument is of the wrong kind.
warning('on', 'Octave:array-as-logical', 'local');
warning('on', 'Octave:colon-nonscalar-argument', 'local');
stream = random_state();
[inputs, outputs] = evaluate(setup, call);
has_warned = ~isempty(lastwarn());
has_drawn = any(stream ~= random_state());
if sizeof(outputs) > 2 ^ 20
    error('its results take over 1 MiB');
end
end

function [pyport__inputs, pyport__outputs] = evaluate(pyport__setup, pyport__call)
global pyport__at
unwind_protect
    for pyport__statement = pyport__setup
        builtin('eval', pyport__statement{1});
        % Only a call makes something large, and `whos` is slow.
        if builtin('any', pyport__statement{1} == '(') ...
                && builtin('sum', [builtin('whos').bytes]) - sizeof(pyport__at) > 2 ^ 16
            builtin('error', 'its arguments take over 64 KiB');
        end
    end
unwind_protect_cleanup
    pyport__at(2:end) = 0;
end_unwind_protect
builtin('eval', pyport__call);
end

function state = random_state()
state = [builtin('rand', 'state'); builtin('randn', 'state')];
end
