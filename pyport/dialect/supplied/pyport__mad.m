function y = pyport__mad(x, varargin)
y = pyport__without_nans('mad', x, varargin);
end
