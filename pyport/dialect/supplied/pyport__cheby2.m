function varargout = pyport__cheby2(varargin)
varargout = pyport__designed('cheby2', varargin, nargout);
end
