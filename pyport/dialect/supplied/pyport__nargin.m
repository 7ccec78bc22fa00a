function count = pyport__nargin(target)
binary = {'plus', 'minus', 'times', 'rdivide', 'ldivide', 'power', 'mtimes', 'mrdivide', ...
          'mldivide', 'mpower', 'eq', 'ne', 'lt', 'le', 'gt', 'ge', 'and', 'or'};
if is_function_handle(target) && any(strcmp(func2str(target), binary))
    count = 2;
else  % a name may be that of the caller's own subfunction
    count = evalin('caller', pyport__deferred('nargin', {target}));
end
end
