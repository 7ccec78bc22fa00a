function [values, where] = pyport__mink(x, count, varargin)
[values, where] = pyport__leading('mink', 'ascend', x, count, varargin);
end
