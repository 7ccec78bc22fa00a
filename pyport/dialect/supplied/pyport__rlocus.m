function varargout = pyport__rlocus(varargin)
varargout = pyport__response('rlocus', varargin, nargout);
end
