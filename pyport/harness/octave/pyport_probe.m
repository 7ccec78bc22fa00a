function result = pyport_probe(probe, path, value)
% The twin of trace.Recorder.
%   pyport_probe(limits)               returns the trace and starts a new one
%   pyport_probe(0, scope)             counts a call of a function, and returns its number
%   pyport_probe(probe, path, value)   records a value
mlock();
persistent heads = {};
persistent values = {};
persistent limits hits bytes calls;
if nargin == 3
    hits(probe) += 1;
    if hits(probe) <= limits.hits
        bytes(probe) += sizeof(value);
        if bytes(probe) > limits.bytes
            value = struct('pyport_opaque', 'value past the trace''s limit');
        end
        heads{end + 1} = [probe, path];
        values{end + 1} = value;
    end
elseif nargin == 2
    calls(path) += 1;
    result = calls(path);
else
    result.heads = [heads{:}];
    result.values = values;
    result.cut = ~isempty(hits) && any(hits > limits.hits | bytes > limits.bytes);
    limits = probe;
    heads = values = {};
    hits = bytes = calls = zeros(1, limits.probes);
end
end
