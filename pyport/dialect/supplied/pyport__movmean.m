function y = pyport__movmean(x, window, varargin)
if isinteger(x) || islogical(x)
    x = double(x);
end
y = pyport__moving('movmean', @(windows) pyport__column_means(windows, true), x, window, varargin);
end
