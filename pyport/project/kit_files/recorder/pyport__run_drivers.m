function pyport__run_drivers(here)
% Each driver starts in its own folder, with a new seed, and with no globals and no persistent state.
project = pyport__project();
results = fullfile(here, 'results');
if exist(fullfile(results, 'run.mat'), 'file')
    error('%s holds the results of an earlier run; move them away first', results);
elseif exist(results, 'dir')
    error('%s holds part of an earlier run; delete it first', results);
end
is_octave = exist('OCTAVE_VERSION', 'builtin') > 0;
[folder_before, path_before, pause_before] = deal(pwd(), path(), pause('off'));
failures = cell(size(project.drivers));
for number = 1:numel(project.drivers)
    fprintf('pyport: driver %d of %d, %s\n', number, numel(project.drivers), project.drivers{number});
    notebook = fullfile(results, sprintf('%d', number));
    mkdir(notebook);
    path(path_before);
    for folder = flipud(project.path)'
        addpath(fullfile(here, 'project', folder{1}));
    end
    cd(fullfile(here, 'project', project.homes{number}));
    clear('global');
    clear('functions');
    settings = struct('folder', notebook, 'has_globals', project.has_globals);
    pyport__start(settings, @write, seeded_stream(project.seed, is_octave));
    failures{number} = failure_of(project.names{number});
    pyport__keep();
end
cd(folder_before);
path(path_before);
pause(pause_before);
write(fullfile(results, 'run'), struct('version', version(), 'is_octave', is_octave, 'failures', {failures}));
fprintf('pyport: done. Send back the folder %s\n', here);
end

function stream = seeded_stream(seed, is_octave)
if is_octave
    rand('state', seed);
    randn('state', seed);
    stream = @() [rand('state'), randn('state')];
else
    rng('default');
    rng(seed);
    stream = @() getfield(rng(), 'State');
end
end

function message = failure_of(driver)
message = '';
try
    run_alone(driver);
catch failure
    message = failure.message;
end
notes = pyport__note();
for text = reshape(notes(strcmp(notes(:, 1), 'failed test'), 2), 1, [])
    message = [message, ' ', regexprep(text{1}, '\t([^\n]*).*', ' ended in an error: $1;')];
end
if ~isempty(message)
    fprintf('pyport: it failed, but its calls so far are kept: %s\n', message);
end
end

function run_alone(pyport__driver)
% A script may clear this workspace, or fill it.
if isvarname(pyport__driver) || ~exist([pyport__driver, '.m'], 'file')  % which is in a package
    eval([pyport__driver, ';']);
else
    eval(fileread([pyport__driver, '.m']));
end
end

function write(file, item)
save([file, '.mat'], '-v7', 'item');
end
