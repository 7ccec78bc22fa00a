function varargout = pyport__cheby1(varargin)
varargout = pyport__designed('cheby1', varargin, nargout);
end
