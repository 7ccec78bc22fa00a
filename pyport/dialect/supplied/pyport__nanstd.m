function y = pyport__nanstd(x, varargin)
y = sqrt(pyport__variance('nanstd', x, [varargin, {'omitnan'}]));
end
