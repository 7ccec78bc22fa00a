function y = pyport__median(x, varargin)
if ~isempty(x) && ~isinteger(x) && pyport__plain_dim(varargin)
    y = median(x, varargin{:});
    return
end
[dims, has] = pyport__dims_and_flags('median', x, varargin, {'all', 'omitnan', 'includenan'});
if isempty(x) && ~isfloat(x)
    pyport__refuse('median', ['of an empty ' class(x) ' array']);
end
pyport__note('supplied', 'median');
[slices, restore] = pyport__slices(x, dims);
y = restore(pyport__column_medians(slices, has.omitnan));
end
