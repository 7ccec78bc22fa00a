classdef pyport__function_case < pyport__test_case
    % What a function-based test is given. A class of tests may declare a TestData of its own.
    properties
        TestData = struct()
    end
end
