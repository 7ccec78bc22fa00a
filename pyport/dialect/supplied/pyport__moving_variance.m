function y = pyport__moving_variance(name, x, window, options)
% What movvar and movstd share. OPTIONS may start with a weight.
weight = 0;
if ~isempty(options) && isnumeric(options{1})
    weight = options{1};
    options(1) = [];
end
if numel(weight) > 1
    pyport__refuse(name, 'with a vector of weights');
end
statistic = @(windows) pyport__variance(name, windows, {weight, 1, 'omitnan'});
y = pyport__moving(name, statistic, x, window, options);
end
