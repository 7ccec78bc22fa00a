function varargout = pyport__pzmap(varargin)
varargout = pyport__response('pzmap', varargin, nargout, @pzmap);
end
