function varargout = pyport__at_times(name, system, times, varargin)
% A system's response at the given times. Octave would choose others than MATLAB.
if nargin ~= 3 || numel(times) < 2 || times(1) ~= 0
    pyport__refuse(name, 'without a vector of times from 0');
end
[varargout{1:nargout}] = feval(name, system, times);
end
