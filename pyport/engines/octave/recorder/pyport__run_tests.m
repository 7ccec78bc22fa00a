function tests = pyport__run_tests(handles)
% In place of functiontests: run them at once.
roles = struct('setupOnce', 'TestClassSetup', 'teardownOnce', 'TestClassTeardown', ...
               'setup', 'TestMethodSetup', 'teardown', 'TestMethodTeardown');
steps = cell(0, 6);
for k = 1:numel(handles)
    name = regexprep(func2str(handles{k}), '.*[/>]', '');
    if isfield(roles, name)
        steps(end + 1, :) = {roles.(name), name, handles{k}, {}, {}, false};
    elseif ~isempty(regexpi(name, '^test|test$', 'once'))
        steps(end + 1, :) = {'Test', name, handles{k}, {}, {}, false};
    end
end
pyport__run_suite(pyport__function_case(), steps, {'TestData'}, {});
tests = [];
end
