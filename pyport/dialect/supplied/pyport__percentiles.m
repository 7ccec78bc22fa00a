function y = pyport__percentiles(name, x, levels, options)
% quantile or prctile.
if ~pyport__plain_dim(options)
    pyport__refuse(name, 'with options other than a dimension');
elseif isinteger(x)
    pyport__note('supplied', name);
    y = cast(feval(name, double(x), levels, options{:}), class(x));
elseif isfloat(x) && isequal(size(x), [0 0]) && isempty(options)
    pyport__note('supplied', name);
    y = NaN(size(levels), class(x));
else
    y = feval(name, x, levels, options{:});
end
end
