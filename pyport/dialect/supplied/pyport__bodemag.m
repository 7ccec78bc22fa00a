function varargout = pyport__bodemag(varargin)
varargout = pyport__response('bodemag', varargin, nargout);
end
