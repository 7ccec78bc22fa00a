function pyport__start(settings, write, stream)
% Make the recorder ready for a driver. pyport__keep() ends it.
%   settings   has the folder for the calls, and whether the project has global variables
%   write      saves a value to a file, and raises no error, since the program might catch it
%   stream     gives the state of the random numbers
% The limits are for each function. They offer project/selection.py all that it has room for.
settings.write = write;
settings.stream = stream;
settings.start = pwd();
settings.small = 200;  % numbers in a call
settings.most_keys = 1000;  % small calls whose repeats are known at a glance
settings.most_looks = 5000;  % since other calls may be repeats too
settings.large_bytes = 2e6;
settings.most_kinds = 24;
settings.most_history = 64;
settings.most_bytes = 64 * 2 ^ 20;
if isfield(settings, 'keeps_all')
    [settings.most_keys, settings.most_looks, settings.large_bytes] = deal(0, Inf, Inf);
end
if ~isfield(settings, 'shown')
    settings.shown = @(call) [];
end
settings.bytes_of = @bytes_of;
if exist('sizeof', 'builtin')
    settings.bytes_of = @sizeof;  % Octave's, which is far quicker
end
pyport__began(0, settings);
pyport__keep(settings);
pyport__spy(stream);
pyport__steady();
end

function bytes = bytes_of(value) %#ok<INUSD>
about = whos('value');
bytes = about.bytes;
end
