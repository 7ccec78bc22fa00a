function [given, spies] = pyport__watched(given, may_be_kept)
% Put a spy in the place of each function handle among some arguments, and copy what a call may change.
spies = struct('changed', [], 'has_handles', false, 'has_objects', false, 'before', [], 'asked', 0);
for place = find(~cellfun('isreal', given))
    [value, has_handles, has_objects] = watched(given{place}, 4);
    spies.has_objects = spies.has_objects || has_objects;
    if has_handles
        given{place} = value;
        spies.changed(end + 1) = place;
        spies.has_handles = true;
    end
end
if spies.has_handles
    spies.asked = pyport__spy('enter');
end
if spies.has_objects && may_be_kept
    spies.before = pyport__frozen(given);
end
end

function [value, has_handles, has_objects] = watched(value, depth)
% Large containers are not searched, for each call would then take as long as they are.
has_handles = builtin('isa', value, 'function_handle');
has_objects = false;
if has_handles
    [~, number] = pyport__unwatched(value);
    if ~number
        value = spy_on(value, pyport__spy('number'));
    end
elseif ~(iscell(value) || isstruct(value))
    has_objects = builtin('isa', value, 'handle') || builtin('isa', value, 'containers.Map');
elseif depth && numel(value) <= 64
    items = value;
    if isstruct(value)
        items = struct2cell(value);
    end
    for at = reshape(find(~cellfun('isreal', items)), 1, [])
        [items{at}, more_handles, more_objects] = watched(items{at}, depth - 1);
        has_handles = has_handles || more_handles;
        has_objects = has_objects || more_objects;
    end
    if has_handles && isstruct(value)
        value = reshape(cell2struct(items, fieldnames(value), 1), size(value));
    elseif has_handles
        value = items;
    end
end
end

function spy = spy_on(pyport__handle, pyport__number)
spy = @(varargin) pyport__spy(pyport__handle, pyport__number, varargin{:});
end
