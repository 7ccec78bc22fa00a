function found = pyport__given(name)
% Whether the caller has a parameter, or a field such as options.Gain.
parts = regexp(name, '[^.]+', 'match');
found = evalin('caller', pyport__deferred('exist', {parts{1}, 'var'}));
if found && numel(parts) > 1
    found = isfield(evalin('caller', parts{1}), parts{2});
end
end
