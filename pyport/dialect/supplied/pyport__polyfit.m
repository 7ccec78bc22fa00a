function varargout = pyport__polyfit(x, y, degree)
if isnumeric(degree) && isscalar(degree) && numel(unique(x)) <= degree
    pyport__refuse('polyfit', 'with too few distinct points for the degree');
end
[varargout{1:max(nargout, 1)}] = polyfit(x, y, degree);
end
