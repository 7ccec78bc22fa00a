function result = pyport__plots(name, given, output_count)
% Record a graphics call, and return its outputs: real where they are data, else dummies.
% With no argument, return the calls so far (names over arguments) and forget them.
mlock();
persistent calls;
if nargin == 0
    result = reshape([cell(1, 0), calls], 2, []);
    calls = {};
    return;
end
if any(strcmp(name, {'get', 'set'})) && is_root_setting(given)
    result = cell(1, strcmp(name, 'get'));
    [result{:}] = builtin(name, given{:});
    return;
end
if strcmp(name, 'get') && any(strfind(caller_at(2).file, '/m/image/'))
    result = {colour_setting(given{end})};
    return;
end
if output_count == 2 && any(strcmp(name, {'stairs', 'bar', 'barh'}))
    result = as_octave_has_it(name, given);
    return;
end
if any(strcmp(name, pyport__session('shows')))
    keep_shown(name, given);
end
% An animation must not fill the memory.
if numel(calls) < 200 || ~any(strcmp(name, calls(1:2:end)))
    calls(end + 1:end + 2) = {name, given};
end
result = cell(1, output_count);
result(:) = {pyport__dummy('graphics handle')};
numbers = {'alim', 'alphamap', 'axis', 'campos', 'camtarget', 'camup', 'camva', 'caxis', 'clim', ...
           'colormap', 'daspect', 'get', 'getframe', 'parula', 'pbaspect', 'rlim', 'thetalim', ...
           'view', 'xlim', 'xticklabels', 'xticks', 'ylim', 'yticklabels', 'yticks', 'zlim', ...
           'zticklabels', 'zticks'};
if strcmp(name, 'colormap') && ~isempty(given) && isfloat(given{end}) && columns(given{end}) == 3
    result(:) = given(end);
elseif any(strcmp(name, numbers))
    result(:) = {pyport__unavailable()};
elseif output_count && strncmp(name, 'contour', 7)
    % Octave's levels and order of lines are its own, and contourf adds the border.
    result{1} = pyport__unavailable();
end
end

function frame = caller_at(depth)
frame = [dbstack(depth + 1); struct('file', '', 'name', '', 'line', 0, 'column', 0)](1);
end

function value = colour_setting(property)
% `jet` and its kin ask for the figure, and then for its colours, of which MATLAB's has 256.
value = zeros(256, 3);
if strcmpi(property, 'currentfigure')
    value = ones(pyport__session('is_matlab'));
end
end

function keep_shown(name, given)
caller = caller_at(3);
place = sprintf(' at %s:%d', regexprep(caller.file, '.*/(pyport__(script|door)_)?', ''), caller.line);
if strcmp(name, 'title')
    text = given(find(~cellfun(@isobject, given), 1));
    pyport__shown(['by row|title', place], 1, text{:});
else
    pyport__shown([name, '|plotted', place], 1, given{:});
end
end

function result = is_root_setting(given)
% The root's properties hold no drawing. Octave keeps setappdata(0, ...) there.
result = numel(given) > 1 && isnumeric(given{1}) && isscalar(given{1}) && given{1} == 0 ...
         && any(strcmpi(given{2}, {'__appdata__', 'userdata'}));
end

function outputs = as_octave_has_it(name, given)
% With two outputs these draw nothing. The handle was made before ours took the name.
original = pyport__session(name);
outputs = cell(1, 2);
[outputs{:}] = original(given{:});
end
