function [b, a] = pyport__padded(name, b, a)
% A numerator and a denominator, or cells of them, with zeros in front to give them one length.
if iscell(b)
    [b, a] = cellfun(@(b, a) pyport__padded(name, b, a), b, a, 'UniformOutput', false);
elseif numel(b) ~= numel(a)
    pyport__note('supplied', name);
    count = max(numel(b), numel(a));
    b = [zeros(1, count - numel(b)), b(:).'];
    a = [zeros(1, count - numel(a)), a(:).'];
end
end
