function varargout = pyport__bode(varargin)
varargout = pyport__response('bode', varargin, nargout, @at_frequencies);
end

function [gain, phase, w] = at_frequencies(system, w, varargin)
if nargin ~= 2 || ~isnumeric(w)
    pyport__refuse('bode', 'without a vector of frequencies');
end
pyport__note('supplied', 'bode');
response = freqresp(system, w);
gain = abs(response);
w = w(:);
if nargout < 2
    return;
elseif ~(issiso(system) && isct(system) && all(real([pole(system); zero(system)]) < 0) && dcgain(system) > 0)
    pyport__refuse('bode', 'with the phase of a system in which it need not start at 0');
end
% No root lies to the right, so no angle passes its branch cut.
turns = @(roots) sum(angle(1i * w - reshape(roots, 1, [])), 2);
phase = reshape(turns(zero(system)) - turns(pole(system)), size(gain)) * 180 / pi;
end
