function [dims, has] = pyport__dims_and_flags(name, x, options, known)
% Read a reduction's trailing arguments. HAS has a logical field for each KNOWN flag.
if ~(isnumeric(x) || islogical(x) || ischar(x))
    pyport__refuse(name, ['for the class ' class(x)]);
end
has = cell2struct(num2cell(false(size(known))), known, 2);
dims = pyport__first_dim(x);
if isequal(size(x), [0 0])
    dims = [1 2];
end
for k = 1:numel(options)
    option = options{k};
    if k == 1 && isnumeric(option) && isvector(option) && ~isempty(option)
        dims = sort(double(option(:)'));
        if any(dims < 1 | dims ~= fix(dims)) || any(diff(dims) == 0)
            error('MATLAB:getdimarg:invalidDim', 'Dimensions must be distinct positive integers.');
        end
    elseif ischar(option)
        flag = strrep(lower(option), 'missing', 'nan');
        if ~isfield(has, flag)
            pyport__refuse(name, ['with the option ''' option '''']);
        end
        has.(flag) = true;
    else
        pyport__refuse(name, 'with these arguments');
    end
end
if isfield(has, 'all') && has.all
    dims = 1:ndims(x);
end
end
