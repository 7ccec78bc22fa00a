function [y, edges] = pyport__discretize(x, edges, varargin)
values = 1:numel(edges) - 1;
if ~isempty(varargin) && isnumeric(varargin{1})
    values = varargin{1};
    varargin(1) = [];
end
settings = pyport__name_values('discretize', varargin, struct('IncludedEdge', 'left'));
bins = pyport__bins('discretize', x, edges);
if numel(values) ~= numel(edges) - 1
    error('MATLAB:discretize:InvalidValues', 'discretize needs one value for each bin.');
end
inside = bins > 0;
if strcmp(validatestring(settings.IncludedEdge, {'left', 'right'}), 'right')
    mirrored = pyport__bins('discretize', -double(x), -flip(double(edges)));
    bins = numel(edges) - mirrored;
end
pyport__note('supplied', 'discretize');
% An integer class turns the NaN of an element outside every bin into 0, as in MATLAB.
y = cast(NaN(size(x)), class(values));
y(inside) = values(bins(inside));
end
