function varargout = pyport__ssdata(varargin)
varargout = pyport__with_states('ssdata', varargin, nargout);
end
