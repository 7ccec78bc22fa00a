function [frame, now] = pyport__began(facts, given, wanted_outputs, signature)
% Note that a function of the project has been called. trace/recorder.py places the calls.
% This runs for every call, and in Octave each builtin takes as long as a small function does.
%   facts       the function's number; its first and last probe; if it has persistent variables,
%               how many calls they have seen; and the number of its arguments
%   pyport__at  holds, for each probe, the number of the last call to reach it. The first three are
%               the latest call, the last to touch a file, and the last to meet a known difference.
%   frame       begins with the probes that make the call worth a look from pyport__ended
%
%   pyport__began(0, settings)           starts a driver
%   [counts, repeats] = pyport__began(0)   how often each function, and each keyed call, was made
%   pyport__began(-number, probes, key)  these are seen; key is {text, number, count}, or {}
global pyport__at
persistent settings stream has_globals weights clock known counts looks due kinds unseen is_plain
persistent keys repeats extremes holds
id = facts(1);
if id <= 0
    if nargin == 1
        [frame, now] = deal(counts, [zeros(4, 0), repeats{:}]);
        now = now(1:3, :);
    elseif id == 0
        mlock();
        [settings, stream, has_globals] = deal(given, given.stream, given.has_globals);
        [clock, known, pyport__at, weights] = deal(0, 0, [0, 0, 0], sqrt(primes(40000))');
        [counts, looks, due, is_plain] = deal([]);
        [kinds, unseen, keys, repeats, extremes, holds] = deal({});
    else
        unseen{-id}(any(unseen{-id} == given(:), 1) & unseen{-id} ~= 3) = [];
        if ~isempty(wanted_outputs) && numel(keys{-id}) < settings.most_keys
            keys{-id}(end + 1) = wanted_outputs(1);
            repeats{-id}(:, end + 1) = [-id; wanted_outputs{3}; 0; wanted_outputs{2}];
            if numel(keys{-id}) == settings.most_keys
                looks(-id) = 0;
            end
        end
    end
    return;
elseif id > known
    known = id;
    counts(id) = 0;
end
clock = clock + 1;
now = clock;
pyport__at([1, facts(2)]) = now;
count = counts(id) + 1;
counts(id) = count;
if count == 1
    looks(id) = settings.most_looks;
    due(id) = 1;
    is_plain(id) = true;
    unseen{id} = [3, facts(2):facts(3)];
    [kinds{id}, keys{id}] = deal(-1, {});
    [repeats{id}, extremes{id}, holds{id}] = deal(zeros(4, 0));
end

% One number stands for the forms and classes of all the arguments.
is_real = cellfun('isreal', given);
is_double = cellfun('isclass', given, 'double');
heights = cellfun('size', given, 1);
sizes = cellfun('prodofsize', given);
kind = [wanted_outputs, heights > 1, sizes > heights, sizes > 0, is_real, is_double];
if is_double & facts(5) < 800 %#ok<AND2>
    kind = kind * weights(1:5 * facts(5) + 1);
else
    classes = cellfun(@class, given, 'UniformOutput', false);
    kind = [kind, double([classes{:}])];
    kind = kind * sqrt(2:numel(kind) + 1)';
end
is_needed = facts(4) == 1;
if kind ~= kinds{id}
    is_needed = is_needed || numel(kinds{id}) <= settings.most_kinds;
    kinds{id} = [kind, kinds{id}(1:min(end, 255))];
    more = max(facts(5) - size(extremes{id}, 2), 0);
    [extremes{id}, holds{id}] = deal([extremes{id}, -Inf(4, more)], [holds{id}, zeros(4, more)]);
end

% For each argument: its size, its greatest and least value, and whether it has a NaN.
if is_double & is_real & sizes == 1 %#ok<AND2>
    values = [given{:}];
    extents = [sizes; values; -values; values ~= values];
else
    extents = -Inf(4, facts(5));
    extents(1, :) = sizes;
    for place = reshape(find(is_double & is_real & sizes > 0 & sizes <= 1000), 1, [])
        values = full(given{place}(:));
        extents(2:4, place) = [max(values); -min(values); any(values ~= values)];
    end
end
slots = find(extents > extremes{id}(:, 1:facts(5)));
if slots
    % A counter is a new extreme each time, so in a long run only some of those are held.
    slots = slots(holds{id}(slots) < 1e4 + count / 256);
    extremes{id}(slots) = extents(slots);
    holds{id}(slots) = holds{id}(slots) + 1;
end

globals = [];
if has_globals
    globals = pyport__globals();
end
if is_plain(id) && count < due(id) && ~(is_needed || numel(slots))  % as nearly all of a long loop
    frame = {unseen{id}, unseen{id}, facts, now, false, false, false, [], {}, [], false, ...
             given, wanted_outputs, signature, count, stream(), globals};
    return;
end

% Every call that is no repeat is offered for a while, and after that a few at ever longer intervals.
key = {};
is_repeat = false;
if looks(id)
    is_flat = is_double | cellfun('isclass', given, 'char') | cellfun('islogical', given);
    is_flat = is_flat & is_real & cellfun('ndims', given) == 2 & ~cellfun(@issparse, given);
    if all(is_flat) && ~has_globals && sum(sizes) <= settings.small
        key = sprintf('%.17g,', kind, heights, sizes, given{:});
        key = {key, key * sqrt(1:numel(key))'};  % the number is quicker to look for
        for place = find(repeats{id}(4, :) == key{2})
            if strcmp(key{1}, keys{id}{place})
                is_repeat = true;
                repeats{id}(3, place) = repeats{id}(3, place) + 1;
            end
        end
    end
    is_offered = ~is_repeat;
    looks(id) = looks(id) - is_offered;
else
    is_offered = count >= due(id);
    if is_offered
        due(id) = count * 65 / 64;
    end
end

spies = [];
telling = unseen{id};
has_plain_inputs = false;
is_wanted = is_needed || is_offered || numel(slots);
if is_wanted || ~is_plain(id)
    has_plain_inputs = is_wanted && (all(is_real) || pyport__is_plain(given));
    if ~has_plain_inputs
        [given, spies] = pyport__watched(given, is_wanted);
        for place = spies.changed
            [name, value] = parameter_at(place, signature, given);
            assignin('caller', name, value);
        end
        is_plain(id) = is_plain(id) && ~spies.has_handles && ~spies.has_objects;
    end
    if is_wanted || spies.has_handles
        telling = facts(2);
    end
end
frame = {telling, unseen{id}, facts, now, is_needed, is_offered, is_repeat, slots, key, spies, ...
         has_plain_inputs, given, wanted_outputs, signature, count, stream(), globals};
end

function [name, value] = parameter_at(place, signature, given)
parts = regexp(signature, '=', 'split');
names = regexp(strrep(parts{2}, '~', 'pyport__unused'), '\S+', 'match');
structs = regexp(parts{3}, '\S+', 'match');
names = [names(1:min(end, numel(given) - numel(structs))), structs];
if place <= numel(names)
    [name, value] = deal(names{place}, given{place});
else
    [name, value] = deal('varargin', given(numel(names) + 1:end));
end
end
