function [r, varargout] = pyport__corrcoef(varargin)
[r, varargout{1:nargout - 1}] = corrcoef(varargin{:});
data = varargin(1:find([cellfun(@ischar, varargin), true], 1) - 1);
if isscalar(data) && ~isvector(data{1})
    samples = data{1};
else
    samples = cell2mat(cellfun(@(v) double(v(:)), data, 'UniformOutput', false));
end
% max and min pass over NaN, as the option 'rows' does.
is_constant = find(max(samples, [], 1) == min(samples, [], 1));
if ~isempty(is_constant)
    pyport__note('supplied', 'corrcoef');
    r(sub2ind(size(r), is_constant, is_constant)) = NaN;
end
end
