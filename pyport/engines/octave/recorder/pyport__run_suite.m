function pyport__run_suite(test_case, steps, changeable, fixtures)
% Run the tests of one file, with each choice of their parameters. One that fails stops no other.
%   steps       a row for each method: its role, its name, what to call, the parameters that it
%               takes, those that it defines, and whether it takes them in sequence
%   changeable  the properties, which each test finds as the setup of the class has left them
suite.steps = cell2struct(steps, {'role', 'name', 'run', 'takes', 'defines', 'is_sequential'}, 2);
suite.test_case = test_case;
suite.changeable = changeable;
suite.fixtures = fixtures;
for k = 1:numel(changeable)
    if ismethod(test_case, ['pyport__default_', changeable{k}])  % see suites/framework.py
        test_case.(changeable{k}) = feval(['pyport__default_', changeable{k}], test_case);
    end
end
fresh = state_of(suite);
nothing = struct('values', struct(), 'labels', {{}});
for choice = choices(suite, having(suite, 'TestClassSetup'), nothing)
    restore(suite, fresh);
    run_between(suite, 'TestClass', 'the setup', choice, @() run_tests(suite, choice));
end
end

function run_tests(suite, chosen)
state = state_of(suite);
for setting = choices(suite, having(suite, 'TestMethodSetup'), chosen)
    for one = having(suite, 'Test')
        test = one{1};
        try
            own = choices(suite, one, setting);
        catch failure
            pyport__test_failed(test.name, failure);
            continue;
        end
        for choice = own
            run_between(suite, 'TestMethod', test.name, choice, @() run_step(suite, test, choice));
            restore(suite, state);
        end
    end
end
end

function run_between(suite, level, name, choice, body)
% What was set up is torn down, even after a failure.
test_case = suite.test_case;
if ~isempty(choice.labels)
    labels = sprintf(',%s', choice.labels{:});
    name = [name, '(', labels(2:end), ')'];
end
outer = numel(test_case.pyport__teardowns);
try
    if strcmp(level, 'TestClass')
        for k = 1:numel(suite.fixtures)
            applyFixture(test_case, suite.fixtures{k});
        end
        test_case.pyport__fixtures = suite.fixtures;
    end
    for step = having(suite, [level, 'Setup'])
        run_step(suite, step{1}, choice);
    end
    body();
catch failure
    pyport__test_failed(name, failure);
end
for step = having(suite, [level, 'Teardown'])
    addTeardown(test_case, @() run_step(suite, step{1}, choice));
end
while numel(test_case.pyport__teardowns) > outer
    teardowns = test_case.pyport__teardowns;
    test_case.pyport__teardowns = teardowns(1:end - 1);
    try
        feval(teardowns{end}{:});
    catch failure
        pyport__test_failed(name, failure);
    end
end
end

function run_step(suite, step, choice)
given = values_of(choice, step.takes);
feval(step.run, suite.test_case, given{:});
end

function steps = having(suite, role)
steps = reshape(num2cell(suite.steps(strcmp({suite.steps.role}, role))), 1, []);
end

function values = values_of(choice, names)
values = cell(size(names));
for k = reshape(find(~strcmp(names, '~')), 1, [])
    values{k} = choice.values.(names{k});
end
end

function found = choices(suite, steps, chosen)
% Each way to go on from what is chosen. All combinations include any that are pairwise.
found = chosen;
for one = steps
    step = one{1};
    open = step.takes(~isfield(found(1).values, step.takes) & ~strcmp(step.takes, '~'));
    groups = num2cell(open);
    if step.is_sequential && ~isempty(open)
        groups = {open};
    end
    for k = 1:numel(groups)
        longer = cell(size(found));
        for n = 1:numel(found)
            longer{n} = extended(suite, found(n), groups{k});
        end
        found = [longer{:}];
    end
end
end

function found = extended(suite, chosen, names)
% The parameters of these names take their first values together, then their second, and so on.
for k = 1:numel(names)
    [values, labels] = parameter(suite, chosen, names{k});
    if k == 1
        found = repmat(chosen, 1, numel(values));
    elseif numel(values) ~= numel(found)
        error('the sequential parameters %s and %s differ in length', names{1}, names{k});
    end
    for n = 1:numel(values)
        found(n).values.(names{k}) = values{n};
        found(n).labels{end + 1} = [names{k}, '=', labels{n}];
    end
end
end

function [values, labels] = parameter(suite, chosen, name)
values = suite.test_case.(name);
for one = having(suite, 'TestParameterDefinition')
    step = one{1};
    if any(strcmp(step.defines, name))
        given = values_of(chosen, step.takes);
        defined = cell(size(step.defines));
        [defined{:}] = step.run(given{:});
        values = defined{strcmp(step.defines, name)};
    end
end
if isstruct(values) && isscalar(values)
    labels = fieldnames(values);
    values = struct2cell(values);
else
    labels = regexp(sprintf('#%d ', 1:numel(values)), '\S+', 'match');
end
if ~iscell(values) || isempty(values)
    error('the parameter %s is not a cell or a struct with some values', name);
end
end

function state = state_of(suite)
state = cell(size(suite.changeable));
for k = 1:numel(state)
    state{k} = suite.test_case.(suite.changeable{k});
end
end

function restore(suite, state)
test_case = suite.test_case;
for k = 1:numel(state)
    test_case.(suite.changeable{k}) = state{k};
end
end
