function y = pyport__movsum(x, window, varargin)
if islogical(x)
    x = double(x);
end
y = pyport__moving('movsum', @column_sums, x, window, varargin);
end

function sums = column_sums(windows)
windows(isnan(windows)) = 0;
sums = sum(windows, 1);
end
