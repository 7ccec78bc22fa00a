function result = pyport__probe(probe, path, value, subscript)
% Record a trace. py_probes.PyTracer is its twin.
%   pyport__probe(probe, path, value)    records a value, and returns whether it will take another
%   pyport__probe(probe, path, value, k) the same, where the statement assigned value(k)
%   pyport__probe('part', probe, value)  records a value within an expression, and returns it
%   pyport__probe('enter', scope)        counts a call of a function, and returns its number
%   pyport__probe('start', limits)       and 'stop', which returns the trace
mlock();
persistent heads values limits hits bytes calls;
if ~ischar(probe)
    if probe > numel(hits)
        hits(probe) = 0;
        bytes(probe) = 0;
    end
    hits(probe) = hits(probe) + 1;
    result = hits(probe) <= limits.hits;
    if ~result
        return;
    end
    at = 0;
    if nargin == 4 && isnumeric(subscript) && isscalar(subscript) && is_long_vector(value, subscript)
        at = double(subscript);
        value = element(value, at);
    end
    is_kept = bytes(probe) <= limits.bytes;
    if is_kept
        [values{end + 1}, weight] = frozen(value);
        bytes(probe) = bytes(probe) + weight;
    else
        values{end + 1} = [];
    end
    heads{end + 1} = [probe, at, is_kept, path];
elseif strcmp(probe, 'part')
    result = value;
    pyport__probe(path, 1, value);
elseif strcmp(probe, 'enter')
    calls(end + 1:path) = 0;
    calls(path) = calls(path) + 1;
    result = calls(path);
elseif strcmp(probe, 'start')
    limits = path;
    heads = {};
    values = {};
    hits = [];
    bytes = [];
    calls = [];
elseif isempty(limits)
    result = [];
else
    is_cut = any(hits > limits.hits) || ~all(cellfun(@(head) head(3), heads));
    result = struct('heads', [heads{:}], 'values', {values}, 'cut', is_cut);
end
end

function result = is_long_vector(value, at)
result = ~isobject(value) && numel(value) > 64 && isvector(value) && at <= numel(value);
end

function value = element(value, at)
if iscell(value)
    value = value{at};
else
    value = value(at);
end
end

function [value, weight] = frozen(value)
% A handle object would go on changing after it was recorded.
weight = sizeof(value);
if builtin('isa', value, 'containers.Map')
    weight = 256 * double(value.Count);
    value = [value; value];
elseif builtin('isa', value, 'handle')
    [~, parts] = pyport__parts(value, 0);
    value = parts{2};
elseif iscell(value) || isstruct(value)
    weight = weight + 256 * numel(value);
end
end
