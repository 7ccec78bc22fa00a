function pyport__keep(call)
% Write a call to the notebook, unless it is large and there are enough such, or hold it for as long
% as it is an extreme. project/captures.py reads the pages, and project/selection.py chooses.
%   pyport__keep(settings)   starts a driver
%   pyport__keep()           ends it
global pyport__at
persistent settings tallies held first_calls waiting written
if nargin == 0
    extremes = [{}, held{:}];
    pyport__page([waiting, extremes(~cellfun('isempty', extremes))], settings, true);
    [waiting, held] = deal({});
    return;
elseif isfield(call, 'write')
    mlock();
    [settings, tallies, held, first_calls, waiting, written] = deal(call, {}, {}, zeros(2, 0), {}, 0);
    return;
end
id = call.facts(1);
if id > numel(tallies) || isempty(tallies{id})
    tallies{id} = struct('troubles', 0, 'failures', 0, 'large_bytes', 0, 'large_due', 0);
    held{id} = {};
end
own = tallies{id};
age = call.facts(4);
if age == 1
    first_calls(:, id) = [call.facts(2); call.now];
end
own.failures = own.failures + ~isempty(call.failure);
is_needed = call.is_needed || ~isempty(call.news) || (age && call.count <= settings.most_history) ...
            || (~isempty(call.failure) && own.failures <= settings.most_kinds);
if own.troubles >= 8 || ~(is_needed || call.is_offered || ~isempty(call.slots))
    return;
end

% The first calls of the functions with persistent variables that have run within this one.
stateful = first_calls(:, first_calls(2, :) > 0);
stateful = stateful(2, pyport__at(stateful(1, :)) >= call.now);
item = struct('function', id, 'count', call.count, 'age', age, 'nargout', call.nargout, ...
              'has_history', age > 1 || any(stateful < call.now), 'folder', pwd(), ...
              'reached', find(pyport__at >= call.now), 'calls', [call.now, pyport__at(1)], ...
              'inputs', {{}}, 'outputs', {{}}, 'more', struct());
try
    [item, bytes] = with_values(item, call, settings);
    is_usable = pyport__at(3) < call.now;
catch trouble
    item.more.trouble = trouble.message;
    [bytes, is_usable] = deal(0, false);
end

is_large = bytes > 8 * settings.small;
has_room = ~is_large || own.large_bytes < settings.large_bytes || call.count >= own.large_due;
if is_needed || ~is_usable || (call.is_offered && has_room)
    waiting{end + 1} = item;
    written = written + 1;
    if is_large
        own.large_bytes = own.large_bytes + bytes;
        own.large_due = call.count * (1 + min(1, 1 / 64 + bytes / settings.large_bytes));
    end
    % A page takes long to write, but what waits is lost if the driver has to be killed.
    if numel(waiting) > min(written / 16, 500) || bytes > 1e5
        pyport__page(waiting, settings, false);
        waiting = {};
    end
    if is_usable
        key = {};
        is_pure = isempty(stateful) && pyport__at(2) < call.now && ~any(isfield(item.more, {'stream', 'clock'}));
        if is_pure && ~isempty(call.key)
            key = [call.key, {call.count}];
        end
        pyport__began(-id, call.news, key);
    end
elseif bytes <= 1e6
    held{id}(call.slots) = {item};
end
own.troubles = own.troubles + ~is_usable;
tallies{id} = own;
end

function [item, bytes] = with_values(item, call, settings)
more = struct();
if ~isempty(call.globals)
    more.globals = pyport__frozen(call.globals);
    more.globals_after = pyport__frozen(pyport__globals());
end
item.inputs = call.given;
if ~call.has_plain_inputs
    item.inputs = pyport__frozen(call.given);
end
item.outputs = call.outputs;
if ~pyport__is_plain(call.outputs)
    item.outputs = pyport__frozen(call.outputs);
end
if settings.bytes_of({item.inputs, item.outputs, more}) > settings.most_bytes
    error('its values take more than %d MiB', settings.most_bytes / 2 ^ 20);
end
if ~isempty(call.spies) && call.spies.has_objects
    if isempty(call.spies.before)
        error('it was given an object that may have changed since');
    end
    more.inputs_after = item.inputs;
    item.inputs = call.spies.before;
end
if ~isempty(call.spies) && call.spies.has_handles
    more.asked = pyport__frozen(pyport__spy('since', call.spies.asked));
end
bytes = settings.bytes_of({item.inputs, item.outputs, more});
shown = settings.shown(call.now);
if ~isempty(shown)
    more.shown = shown;
end
stream = settings.stream();
if ~(isnumeric(stream) && numel(stream) == numel(call.stream) && all(stream(:) == call.stream(:)))
    more.stream = call.stream;
    more.stream_after = stream;
end
if pyport__steady('latest') >= call.now
    more.clock = true;
end
if ~isempty(call.failure)
    stack = call.failure.stack;
    more.failure = struct('message', call.failure.message, 'files', {{stack.file}}, ...
                          'lines', [stack.line], 'names', {{stack.name}}, ...
                          'identifier', call.failure.identifier);
end
item.more = more;
end
