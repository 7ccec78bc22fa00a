function varargout = pyport__impulse(varargin)
varargout = pyport__response('impulse', varargin, nargout, @unscaled);
end

function varargout = unscaled(system, varargin)
if ~any(system.tsam == [-1 0 1])
    pyport__refuse('impulse', 'for a sample time other than 1, by which MATLAB divides');
end
[varargout{1:nargout}] = pyport__at_times('impulse', system, varargin{:});
end
