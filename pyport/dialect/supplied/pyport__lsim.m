function varargout = pyport__lsim(varargin)
varargout = pyport__response('lsim', varargin, nargout, @simulated);
end

function varargout = simulated(system, u, varargin)
if any(cellfun(@ischar, varargin))
    pyport__refuse('lsim', 'with a named method');
elseif size(u, 2) ~= size(system, 2)
    u = u.';
end
% MATLAB joins smooth samples by lines, as Octave does, and holds those that jump.
jump = max([0, max(abs(diff(u, 1, 1)), [], 1) ./ (max(u, [], 1) - min(u, [], 1))]);
if isct(system) && jump > 0.9
    pyport__note('supplied', 'lsim');
    times = varargin{1};
    system = c2d(ss(system), (times(end) - times(1)) / (numel(times) - 1), 'zoh');
    [varargout{1:nargout}] = lsim(system, u, [], varargin{2:end});
    varargout{2} = times(:);
elseif isct(system) && jump > 0.5
    pyport__refuse('lsim', 'for an input that is neither clearly smooth nor clearly in steps');
else
    [varargout{1:nargout}] = lsim(system, u, varargin{:});
end
end
