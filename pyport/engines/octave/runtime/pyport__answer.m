function answer = pyport__answer(request)
% Carry out some calls of one program. Its errors are answers; our own are not.
pyport__probe('start', request.limits);
pyport__session('is_matlab', request.is_matlab);
% MATLAB has no such types, whose zeros stay zeros even times Inf.
optimize_diagonal_matrix(~request.is_matlab);
optimize_permutation_matrix(~request.is_matlab);
warnings = warning();
lasterr('');
pyport__session('wants_care', false);
feval('__profiler_reset__');
answers = cell(size(request.calls));
place = [pwd(), builtin('path')];
seeded = [];
for number = 1:numel(answers)
    % Seeding takes longer than many a call, so a stream that is untouched stays.
    if number == 1 || ~request.is_matlab || any(rand('state') ~= seeded)
        seed(request.seed, request.is_matlab);
        seeded = rand('state');
    end
    if number > 1 && ~isempty(request.forgotten)
        clear('-functions', request.forgotten{:});
    end
    answers{number} = answer_to(request.calls{number}, request);
end
warning(warnings);
ran = feval('__profiler_data__');
answer = struct('calls', {answers}, 'ran', sprintf('%s ', ran.FunctionName), 'version', OCTAVE_VERSION());
answer.has_moved = ~strcmp(place, [pwd(), builtin('path')]);
pyport__be_careful(lasterr());
answer.wants_care = pyport__session('wants_care');
answer = with(answer, 'missed', regexp(lasterr(), '.*(not found|undefined)', 'match', 'once'));
answer = with(answer, 'trace', pyport__probe('stop'));
end

function answer = answer_to(call, request)
clear('-global');
pyport__plots();
pyport__note();
lastwarn('', '');
inputs = call.inputs;
pyport__shown();
pyport__steady();
if ~isempty(request.clock)
    pyport__steady(request.clock);
end
is_perturbed = isstruct(request.perturbation);
if is_perturbed
    request.perturbation.file = call.steering;
    inputs = pyport__perturbed(inputs, 'start', request.perturbation);
end
is_recorded = isstruct(request.recorder);
if is_recorded
    request.recorder.shown = @pyport__shown;
    pyport__start(request.recorder, @write_page, stream_reader(request.is_matlab));
end

feval('__profiler_enable__', request.is_profiled == 1);
if isfield(call, 'earlier')
    for earlier = call.earlier
        try
            invoke(earlier{1}, earlier{1}.inputs);
        end
        pyport__shown();
    end
end
try
    if isempty(request.script)
        outputs = invoke(call, inputs);
    else
        outputs = pyport__script(request.script, request.names, inputs);
    end
    if is_recorded
        outputs = struct();  % a driver's variables may be large, and nobody wants them
    end
    answer = struct('outputs', {outputs});
    if any(cellfun(@isobject, inputs))
        answer.arguments = inputs;
    end
catch failure
    pyport__be_careful(failure.message);
    answer = struct('message', failure.message, 'files', {{failure.stack.file}}, ...
                    'lines', [failure.stack.line]);
end
feval('__profiler_enable__', false);
if is_recorded
    pyport__keep();
end

global pyport__at pyport__shapes
if is_perturbed
    answer.work = pyport__perturbed([], 'stop', []);
elseif ~isempty(pyport__at)
    answer.work = pyport__at(1);
    answer.reached = find(pyport__at);
end
[~, warned] = lastwarn();
if any(strcmp(warned, {'Octave:singular-matrix', 'Octave:nearly-singular-matrix'}))
    pyport__note('singular', warned);
end
fclose('all');
if numel(who('global')) > 2
    answer.globals = pyport__globals();
end
shown = pyport__shown();
if ~(isempty(shown) || is_recorded)
    answer.shown = shown;
end
if pyport__steady()
    answer.readings = true;
end
plots = pyport__plots();
answer = with(answer, 'plots', plots(1, :));
answer = with(answer, 'notes', pyport__note());
if ~isempty(pyport__shapes)
    answer.shapes = sprintf('%s\n', pyport__shapes{:});
end
end

function outputs = invoke(call, inputs)
if isfield(call, 'stream')
    pyport__move_stream(call.stream);
end
if isfield(call, 'globals')
    for name = vec(feval('__fieldnames__', call.globals))'
        set_global(name{1}, call.globals.(name{1}));
    end
end
outputs = pyport__invoke(call.nargout, call.name, inputs{:});
end

function write_page(file, page)
try
    pyport__write(file, page);
catch
    pyport__note('unwritten', file);
end
end

function read = stream_reader(is_matlab)
read = @() [rand('state'), randn('state')];
if is_matlab
    read = @() rand('state');
end
end

function answer = with(answer, name, value)
if ~isempty(value)
    answer.(name) = value;
end
end

function seed(number, is_matlab)
if is_matlab
    pyport__rng(number);
else
    for generator = {'rand', 'randn', 'rande', 'randg', 'randp'}
        feval(generator{1}, 'state', number);
    end
end
end

function set_global(pyport__name, pyport__value)
if isvarname(pyport__name)
    eval(['global ', pyport__name, '; ', pyport__name, ' = pyport__value;']);
end
end
