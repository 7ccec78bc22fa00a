function varargout = pyport__nyquist(varargin)
varargout = pyport__response('nyquist', varargin, nargout);
end
