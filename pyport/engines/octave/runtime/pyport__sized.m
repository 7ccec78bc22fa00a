function pyport__sized(probe, value)
% Note whether an assignment makes a value or changes its size. Before it, `probe` is negative.
global pyport__shapes pyport__sizes
if numel(pyport__sizes) < abs(probe)
    pyport__sizes{abs(probe)} = [];
end
if probe < 0
    pyport__sizes{-probe} = numel(value);
    return;
end
if ~any(pyport__sizes{probe} == numel(value))
    pyport__shapes{end + 1} = sprintf('grown %d', probe);
end
pyport__sizes{probe} = [];
pyport__seen(probe, value);
end
