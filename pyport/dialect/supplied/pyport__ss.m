function varargout = pyport__ss(varargin)
varargout = pyport__with_states('ss', varargin, nargout);
end
