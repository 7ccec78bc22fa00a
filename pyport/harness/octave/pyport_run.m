function pyport_run()
% Carry out the job that session.py left in the session's folder, and leave the answer there.
mlock();
persistent places = {};
persistent own_path = path();
home = getenv('PYPORT_SESSION');
fid = fopen([home, '/job'], 'r');
job = pyport_read(fid);
fclose(fid);

% oct2py reads the terminal, so a program's output there could pass for a prompt.
attach('/dev/null');
answer = struct('version', version());
pyport_plots();
pyport_probe(job.trace_limits);
try
    cd(job.folder);
    if ~isequal(places, {job.folder, job.path})
        if ~strcmp(path(), own_path)
            path(own_path);
        end
        cellfun(@addpath, fliplr(job.path));
        clear('-global');
        clear('-functions');
        evalin('base', 'clear');
        places = {job.folder, job.path};
    end
    inputs = job.inputs;
    if ~isempty(job.mat_file)
        inputs = load(job.mat_file);
    end
    lastwarn('', '');
    rand('state', job.seed);
    randn('state', job.seed);
    if ~isempty(job.script)
        answer.outputs = pyport_script(job.script, inputs);
    elseif ~isempty(job.function_name)
        given = cellfun(@(name) inputs.(name), job.parameters, 'UniformOutput', false);
        outputs = cell(1, job.nargout);
        [outputs{:}] = feval(job.function_name, given{:});
        answer.outputs = outputs;
    else
        answer.outputs = inputs;
    end
catch failure
    answer.message = failure.message;
    answer.files = {failure.stack.file};
    answer.lines = [failure.stack.line];
end
cd(home);
fclose('all');
answer.plots = pyport_plots()(1, :);
answer.trace = pyport_probe(job.trace_limits);
fid = fopen([home, '/answer'], 'w');
pyport_write(fid, answer);
fclose(fid);
attach('/dev/tty');
end

function attach(device)
fflush(stdout);
fid = fopen(device, 'r+');
dup2(fid, stdout);
dup2(fid, stderr);
fclose(fid);
end
