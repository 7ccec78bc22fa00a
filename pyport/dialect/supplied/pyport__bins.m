function bins = pyport__bins(name, x, edges)
% The bin of each element, or 0. Bins include their left edge, and the last its right edge too.
if numel(edges) < 2
    pyport__refuse(name, 'without bin edges, as the rule that chooses them is not documented');
elseif ~(isnumeric(x) || islogical(x)) || ~isreal(x) || ~isnumeric(edges)
    pyport__refuse(name, 'for anything but real numbers');
elseif ~isvector(edges) || ~all(edges(1:end - 1) <= edges(2:end))
    error(['MATLAB:' name ':InvalidEdges'], 'Bin edges must be a vector that never decreases.');
end
x = full(double(x));
edges = double(edges);
bins = min(lookup(edges, x), numel(edges) - 1);
bins(~(x <= edges(end))) = 0;
end
