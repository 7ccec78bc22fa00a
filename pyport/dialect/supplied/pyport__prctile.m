function y = pyport__prctile(x, levels, varargin)
y = pyport__percentiles('prctile', x, levels, varargin);
end
