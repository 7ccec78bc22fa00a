function found = __which__(varargin)
% Code is in the copy already, and asking for it is no use of files. A data file has to be fetched.
found = builtin('__which__', varargin{:});
for k = 1:nargin
    name = varargin{k};
    is_code = any(regexp(found(k).file, '\.(m|oct|mex)$')) || ~any(name == '.');
    if ~is_code && isempty(meta.class.fromName(name))
        pyport__touch('__which__', {name});
        found(k) = builtin('__which__', name);
    end
end
end
