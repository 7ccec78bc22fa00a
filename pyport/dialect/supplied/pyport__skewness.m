function y = pyport__skewness(x, varargin)
y = pyport__without_nans('skewness', x, varargin);
end
