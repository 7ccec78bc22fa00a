function varargout = pyport__butter(varargin)
varargout = pyport__designed('butter', varargin, nargout);
end
