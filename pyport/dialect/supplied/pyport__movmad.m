function y = pyport__movmad(x, window, varargin)
middle = @(windows) pyport__column_medians(windows, true);
y = pyport__moving('movmad', @(w) middle(abs(w - middle(w))), x, window, varargin);
end
