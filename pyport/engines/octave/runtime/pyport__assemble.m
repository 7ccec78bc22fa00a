function value = pyport__assemble(kind, parts, shape)
% The reverse of pyport__parts, and of a sparse matrix's entries.
switch kind
    case 'sparse'
        value = sparse(parts{:}, shape(1), shape(2));
    case 'function_handle'
        value = pyport__handle(parts{1}, feval('__fieldnames__', parts{2}), struct2cell(parts{2}));
    case 'map'
        value = containers.Map('KeyType', parts{1}, 'ValueType', parts{2});
        for i = 1:numel(parts{3})
            value(parts{3}{i}) = parts{4}{i};
        end
    otherwise
        if strncmp(parts{1}, 'matlab.', 7)
            value = as_typed(parts{1}(8:end), parts{2});
        elseif parts{3}
            value = as_classdef(parts{1:2});
        else
            value = as_old_style(parts{[1, 2, 4]});
        end
end
end

function value = as_typed(kind, fields)
try
    value = pyport__from_fields(kind, fields);
catch failure
    error('pyport:input', 'this is no %s: %s', kind, failure.message);
end
end

function object = as_classdef(name, fields)
% While these are set, a constructor only fills them in and returns: see rewriting.py.
names = vec(feval('__fieldnames__', fields))';
pyport__session('properties', [names; vec(struct2cell(fields))']);
done = onCleanup(@() pyport__session('properties', []));
try
    object = pyport__invoke(1, name){1};
    [~, made] = pyport__parts(object, 0);
    for field = names
        if ~(isfield(made{2}, field{1}) && is_same(made{2}.(field{1}), fields.(field{1})))
            object.(field{1}) = fields.(field{1});
        end
    end
catch failure
    error('pyport:input', 'a %s cannot be made from its properties: %s', name, failure.message);
end
end

function result = is_same(a, b)
result = strcmp(class(a), class(b)) && (isobject(a) || isequaln(a, b));
end

function object = as_old_style(name, fields, parents)
% Only its own methods may make one, so messages.py has written a method, and a blank to call it on.
inherited = cell(size(parents));
for i = 1:numel(parents)
    inherited{i} = fields.(parents{i});
    fields = rmfield(fields, parents{i});
end
rehash();
warnings = warning('off', 'all');
saved = builtin('load', [pyport__session('home'), '/outside/@', name, '/blank']);
warning(warnings);
object = pyport__filled(saved.blank, fields, inherited{:});
end
