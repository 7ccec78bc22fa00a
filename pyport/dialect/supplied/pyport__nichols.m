function varargout = pyport__nichols(varargin)
varargout = pyport__response('nichols', varargin, nargout);
end
