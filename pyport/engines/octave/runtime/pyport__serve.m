function pyport__serve()
% Answer the requests of process.py until it ends us.
mlock();
% Whatever goes wrong here, Python must not be left waiting. A cleanup cannot call exit.
leave = onCleanup(@() builtin('kill', builtin('getpid'), 9));
home = getenv('PYPORT_SESSION');
pyport__session('home', home);
pyport__session('is_matlab', false);  % until a request says; reading its objects may ask already
pyport__session('has_types', false);
pyport__session('properties', []);
pyport__session('path', builtin('path'));
missing_function_hook('pyport__lacks');
% oct2py reads the terminal, so a program's output there could pass for a prompt.
attach(stdout, '/dev/null');
attach(stderr, [home, '/messages']);
try
    while true
        pyport__ask({'ready', OCTAVE_VERSION()});
        pyport__write([home, '/answer'], answer_to([home, '/request']));
    end
catch failure
    pyport__ask({'broken', failure.message, failure.stack(1).name});
end
end

function answer = answer_to(file)
answer = [];
try
    request = pyport__read(file);
catch failure
    if ~strcmp(failure.identifier, 'pyport:input')
        rethrow(failure);
    end
    fclose('all');
    answer = struct('refusal', failure.message, 'ran', '');
    return;
end
if isfield(request, 'calls')
    answer = pyport__answer(request);
else
    pyport__enter(request);
end
end

function attach(stream, file)
fflush(stream);
fid = builtin('fopen', file, 'a');
dup2(fid, stream);
fclose(fid);
end
