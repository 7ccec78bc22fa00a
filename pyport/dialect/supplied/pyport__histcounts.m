function [counts, edges, bins] = pyport__histcounts(x, varargin)
if ~isempty(varargin) && ~ischar(varargin{1})
    varargin = [{'BinEdges'}, varargin];
end
settings = pyport__name_values('histcounts', varargin, ...
    struct('BinEdges', [], 'Normalization', 'count'));
edges = settings.BinEdges(:)';
bins = pyport__bins('histcounts', x, edges);
pyport__note('supplied', 'histcounts');
counts = accumarray(bins(:) + 1, 1, [numel(edges), 1])';
counts(1) = [];
switch lower(settings.Normalization)
    case 'count'
    case 'probability'
        counts = counts / numel(x);
    case 'percentage'
        counts = 100 * counts / numel(x);
    case 'countdensity'
        counts = counts ./ diff(double(edges));
    case 'pdf'
        counts = counts / numel(x) ./ diff(double(edges));
    case 'cumcount'
        counts = cumsum(counts);
    case 'cdf'
        counts = cumsum(counts) / numel(x);
    otherwise
        pyport__refuse('histcounts', ['with the normalization ''' settings.Normalization '''']);
end
end
