function y = pyport__movmedian(x, window, varargin)
statistic = @(windows) pyport__column_medians(windows, true);
y = pyport__moving('movmedian', statistic, x, window, varargin);
end
