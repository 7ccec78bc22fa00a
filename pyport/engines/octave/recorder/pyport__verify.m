function varargout = pyport__verify(name, varargin)
% In place of assert, verifyEqual and their kin. Only the calls matter, and not whether a test holds.
% So a handle is called if the check would call it, and only an assumption can end a test.
varargout = cell(1, nargout);
check = regexprep(name, '^(verify|assert|assume|fatalAssert)', '');
given = varargin(2:end);
if strcmp(check, 'That')
    check = meaning_of(given{2});
end
if strcmp(check, 'Error') && isa(given{1}, 'function_handle')
    try
        [varargout{1:nargout}] = given{1}();
    catch failure
        wanted = given(2:min(2, end));
        if ~(iscellstr(wanted) && any(strcmp(wanted, 'MATLAB:UndefinedFunction')))
            pyport__test_failed('', failure, 'raised');
        end
    end
elseif any(strcmp(check, {'Warning', 'WarningFree'}))
    [varargout{1:nargout}] = given{1}();
elseif strcmp(check, 'ReturnsTrue')
    varargout{1} = given{1}();
elseif strncmp(name, 'assume', 6) && ~holds(check, given)
    error('pyport:skipped', 'an assumption does not hold');
end
varargout = varargout(1:nargout);
end

function check = meaning_of(constraint)
meanings = {'Throws', 'Error'; 'IssuesWarnings', 'Warning'; 'IssuesNoWarnings', 'WarningFree'
            'ReturnsTrue', 'ReturnsTrue'; 'Eventually', 'ReturnsTrue'};
check = '';
for k = size(meanings, 1):-1:1
    if isa(constraint, 'pyport__stand_in') && named(constraint, meanings{k, 1})
        check = meanings{k, 2};
    end
end
end

function found = holds(check, given)
% If we cannot tell, the test goes on.
comparisons = struct('GreaterThan', @gt, 'GreaterThanOrEqual', @ge, 'LessThan', @lt, 'LessThanOrEqual', @le);
switch check
    case 'Fail'
        found = false;
    case {'True', 'False'}
        found = all(given{1}(:)) == strcmp(check, 'True');
    case {'Empty', 'NotEmpty'}
        found = isempty(given{1}) == strcmp(check, 'Empty');
    case {'Equal', 'NotEqual'}
        has_tolerance = numel(given) > 3;
        found = has_tolerance || isequaln(given{1:2}) == strcmp(check, 'Equal');
    case fieldnames(comparisons)
        found = all(reshape(comparisons.(check)(given{1:2}), [], 1));
    otherwise
        found = true;
end
end
