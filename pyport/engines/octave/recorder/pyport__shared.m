function pyport__shared(names)
% Keep these variables of a script of tests. With no argument, give them back for its next section.
mlock();
persistent kept
if nargin
    kept = struct();
    for k = 1:numel(names)
        if evalin('caller', ['exist(''', names{k}, ''', ''var'')'])
            kept.(names{k}) = evalin('caller', names{k});
        end
    end
else
    for name = fieldnames(kept)'
        assignin('caller', name{1}, kept.(name{1}));
    end
end
end
