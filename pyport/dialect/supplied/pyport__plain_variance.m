function plain = pyport__plain_variance(x, options)
% Whether Octave's var and std take these arguments as MATLAB does.
unweighted = isempty(options) || (isnumeric(options{1}) && numel(options{1}) <= 1);
plain = isfloat(x) && ~isempty(x) && unweighted && pyport__plain_dim(options(2:end));
end
