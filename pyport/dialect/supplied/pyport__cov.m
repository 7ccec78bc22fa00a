function c = pyport__cov(x, varargin)
options = varargin;
omit_rows = false;
if ~isempty(options) && ischar(options{end})
    omit_rows = strcmpi(options{end}, 'omitrows');
    if ~omit_rows && ~any(strcmpi(options{end}, {'includenan', 'includemissing'}))
        pyport__refuse('cov', ['with the option ''' options{end} '''']);
    end
    options(end) = [];
end
by_count = false;
if ~isempty(options) && (isequal(options{end}, 0) || isequal(options{end}, 1))
    by_count = options{end} == 1;
    options(end) = [];
end
if numel(options) > 1 || ~all(cellfun(@(v) isfloat(v) || islogical(v), [{x}, options]))
    pyport__refuse('cov', 'with these arguments');
elseif isscalar(options)
    if numel(x) ~= numel(options{1})
        error('MATLAB:cov:XYlengthMismatch', 'cov needs two arrays of the same size.');
    end
    x = [x(:), options{1}(:)];
elseif isvector(x) || isequal(size(x), [0 0])
    x = x(:);
end
pyport__note('supplied', 'cov');
if omit_rows
    x = x(~any(isnan(x), 2), :);
end
count = size(x, 1);
centred = x - sum(x, 1) / count;
c = (centred' * centred) / (count - (count > 1 && ~by_count));
end
