function result = pyport_plots(name, given, output_count)
% Record a graphics call and return stand-ins for its outputs.
% With no argument, return the calls so far (names over arguments) and forget them.
mlock();
persistent calls = {};
if nargin == 0
    result = reshape(calls, 2, []);
    calls = {};
    return;
end
if any(strcmp(name, {'get', 'set'})) && ~isempty(given) && isequal(given{1}, 0)
    result = cell(1, strcmp(name, 'get'));
    [result{:}] = builtin(name, given{:});
    return;
end
if output_count == 2 && any(strcmp(name, {'stairs', 'bar', 'barh'}))
    % These return data and draw nothing, so Octave's own must run.
    shadowed = rmpath(fileparts(mfilename('fullpath')));
    restore = onCleanup(@() path(shadowed));
    result = cell(1, 2);
    [result{:}] = feval(name, given{:});
    return;
end
% An animation must not fill the memory.
if numel(calls) < 200 || ~any(strcmp(name, calls(1:2:end)))
    calls(end + 1:end + 2) = {name, given};
end
% A struct, so that h.LineWidth = 2 works.
stand_in = struct('pyport_opaque', 'graphics handle');
if any(strcmp(name, {'xlim', 'ylim', 'zlim', 'clim', 'caxis'}))
    stand_in = [0, 1];
elseif any(strcmp(name, {'axis', 'get'}))
    stand_in = [0, 1, 0, 1];
end
result = cell(1, output_count);
result(:) = {stand_in};
end
