function y = pyport__kurtosis(x, varargin)
y = pyport__without_nans('kurtosis', x, varargin);
end
