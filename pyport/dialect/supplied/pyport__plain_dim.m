function plain = pyport__plain_dim(options)
% Whether a reduction's trailing arguments are nothing, or one dimension.
plain = isempty(options) || (isscalar(options) && isnumeric(options{1}) && isscalar(options{1}));
end
