function y = pyport__movstd(x, window, varargin)
y = sqrt(pyport__moving_variance('movstd', x, window, varargin));
end
