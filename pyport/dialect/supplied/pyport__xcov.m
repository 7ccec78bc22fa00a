function varargout = pyport__xcov(varargin)
for k = find(cellfun(@(given) isnumeric(given) && ~isscalar(given), varargin))
    varargin{k} = varargin{k} - mean(varargin{k});
end
[varargout{1:max(nargout, 1)}] = xcorr(varargin{:});
end
