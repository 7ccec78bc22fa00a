function trace = pyport_probe(probe, scope, iterations, value)
% The twin of trace.Recorder.
%   pyport_probe(limits)                            returns the trace and starts a new one
%   pyport_probe(0, scope)                          counts a call of a function
%   pyport_probe(probe, scope, iterations, value)   records a value
mlock();
persistent heads = {};
persistent values = {};
persistent limits hits bytes calls;
if nargin == 4
    hits(probe) += 1;
    if hits(probe) <= limits.hits
        bytes(probe) += sizeof(value);
        if bytes(probe) > limits.bytes
            value = struct('pyport_opaque', 'value past the trace''s limit');
        end
        heads{end + 1} = [probe, calls(scope), iterations];
        values{end + 1} = value;
    end
elseif nargin == 2
    calls(scope) += 1;
else
    trace.heads = [heads{:}];
    trace.values = values;
    trace.cut = ~isempty(hits) && any(hits > limits.hits | bytes > limits.bytes);
    limits = probe;
    heads = values = {};
    hits = bytes = calls = zeros(1, limits.probes);
end
end
