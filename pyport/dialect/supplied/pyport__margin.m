function varargout = pyport__margin(varargin)
varargout = pyport__response('margin', varargin, nargout, @signed);
end

function [gain, phase, gain_at, phase_at] = signed(system)
[gain, phase, gain_at, phase_at] = margin(system);
pyport__note('inexact', 'margin');
if isnan(phase_at)
    phase = Inf;
elseif phase > 180
    phase = phase - 360;
end
end
