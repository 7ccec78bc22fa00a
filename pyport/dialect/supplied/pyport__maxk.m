function [values, where] = pyport__maxk(x, count, varargin)
[values, where] = pyport__leading('maxk', 'descend', x, count, varargin);
end
