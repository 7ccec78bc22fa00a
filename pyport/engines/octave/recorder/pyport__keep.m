function is_kept = pyport__keep(call, reaches_more)
% Write a call to a file of its own, if it is unlike those kept so far. project/captures.py reads it.
% With one argument, a struct of settings, a driver starts.
global pyport__at
persistent settings kept written first_calls
if nargin == 1
    mlock();
    [settings, kept, written, first_calls] = deal(call, {}, 0, zeros(2, 0));
    settings.start = pwd();
    return;
end
id = call.facts(1);
if id > numel(kept) || isempty(kept{id})
    kept{id} = struct('kinds', {{}}, 'details', {{}}, 'troubles', 0);
end
age = call.facts(4);
if age == 1
    first_calls(:, id) = [call.facts(2); call.now];
end

[kind, detail] = pyport__traits(call.given);
kind = sprintf('%d %d %s', call.nargout, isempty(call.failure), kind);
own = kept{id};
is_new_kind = numel(own.kinds) < settings.most_kinds && ~any(strcmp(kind, own.kinds));
is_new_detail = numel(own.details) < settings.most_details && ~any(strcmp(detail, own.details));
is_sample = call.count <= 3 || (age && age <= 8 && call.count <= 32) || ...
            call.count == 10 ^ fix(log10(call.count));
is_history = age && call.count <= 64;
is_kept = (reaches_more || is_new_kind || is_new_detail || is_sample || is_history) && own.troubles < 8;
if ~is_kept
    return;
end

item = struct('function', id, 'count', call.count, 'age', age, 'nargout', call.nargout, 'kind', kind, ...
              'detail', detail, 'is_sample', is_sample, 'start', settings.start, 'folder', pwd(), ...
              'reached', find(pyport__at >= call.now), 'has_history', age > 1, ...
              'calls', [call.now, pyport__at(1)]);
older = first_calls(1, first_calls(2, :) > 0 & first_calls(2, :) < call.now);
item.has_history = item.has_history || any(pyport__at(older) >= call.now);
written = written + 1;
file = sprintf('%s/%06d', settings.folder, written);
try
    settings.write(file, with_values(item, call, settings));
    is_kept = ~any(item.reached == 3);
catch trouble
    item.trouble = trouble.message;
    settings.write(file, item);
    is_kept = false;
end
if is_kept
    own.kinds = [own.kinds(~strcmp(kind, own.kinds)), {kind}];
    own.details = [own.details(~strcmp(detail, own.details)), {detail}];
else
    own.troubles = own.troubles + 1;
end
kept{id} = own;
end

function item = with_values(item, call, settings)
item.inputs = call.given;
item.outputs = call.outputs;
if ~isempty(call.globals)
    item.globals = call.globals;
    item.globals_after = pyport__globals();
end
about = whos('item');
if about.bytes > settings.most_bytes
    error('its values take more than %d MiB', settings.most_bytes / 2 ^ 20);
end
item = pyport__frozen(item);
if isfield(settings, 'shown')
    item.shown = settings.shown(call.now);
end
if ~isempty(call.spies) && call.spies.has_objects
    if isempty(call.spies.before)
        error('it was given an object that may have changed since');
    end
    item.inputs_after = item.inputs;
    item.inputs = call.spies.before;
end
if ~isempty(call.spies) && call.spies.has_handles
    item.asked = pyport__frozen(pyport__spy('since', call.spies.asked));
end
if ~isequal(call.stream, settings.stream())
    item.stream = call.stream;
    item.stream_after = settings.stream();
end
if ~isempty(call.failure)
    stack = call.failure.stack;
    item.failure = struct('message', call.failure.message, 'files', {{stack.file}}, ...
                          'lines', [stack.line], 'names', {{stack.name}}, ...
                          'identifier', call.failure.identifier);
end
end
