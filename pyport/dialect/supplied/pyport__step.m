function varargout = pyport__step(varargin)
varargout = pyport__response('step', varargin, nargout, @(varargin) pyport__at_times('step', varargin{:}));
end
