function settings = pyport__name_values(name, pairs, settings)
% Overwrite the defaults in SETTINGS with name-value PAIRS, and refuse any other name.
known = fieldnames(settings);
if mod(numel(pairs), 2) == 1 || ~iscellstr(pairs(1:2:end))
    pyport__refuse(name, 'with these arguments');
end
for k = 1:2:numel(pairs)
    match = strncmpi(pairs{k}, known, max(1, numel(pairs{k})));
    if nnz(match) ~= 1
        pyport__refuse(name, ['with the option ''' pairs{k} '''']);
    end
    settings.(known{match}) = pairs{k + 1};
end
end
