function y = pyport__movvar(x, window, varargin)
y = pyport__moving_variance('movvar', x, window, varargin);
end
