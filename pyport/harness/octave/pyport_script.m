function variables = pyport_script(file, inputs)
% Run a script in a workspace that holds only its inputs, and return what it leaves there.
setenv('PYPORT_SCRIPT', file);
variables = in_own_workspace(inputs);
end

function pyport_variables = in_own_workspace(pyport_inputs)
spread(pyport_inputs);
try
    source(getenv('PYPORT_SCRIPT'));
catch pyport_failure
    if ~strcmp(pyport_failure.identifier, 'pyport:finished')
        rethrow(pyport_failure);
    end
end
pyport_variables = gather_variables();
end

function spread(inputs)
for name = fieldnames(inputs)'
    assignin('caller', name{1}, inputs.(name{1}));
end
end

function variables = gather_variables()
variables = struct();
for name = evalin('caller', 'builtin(''who'')')'
    if ~strncmp(name{1}, 'pyport_', 7) && ~strcmp(name{1}, 'ans')
        variables.(name{1}) = evalin('caller', name{1});
    end
end
end
