function found = exist(varargin)
if nargin == 1 || (nargin == 2 && ~any(strcmp(varargin{2}, {'var', 'builtin'})))
    pyport__touch('exist', varargin(1));
end
found = evalin('caller', pyport__deferred('exist', varargin));
% A program asks for OCTAVE_VERSION or the like to learn where it runs, and must take MATLAB's branch.
if found == 5 && strncmpi(varargin{1}, 'octave_', 7) && pyport__session('is_matlab')
    found = 0;
end
if nargin == 2 && any(strcmp(varargin{2}, {'file', 'builtin'})) && isvarname(varargin{1}) ...
   && pyport__session('is_matlab') && ~builtin('exist', varargin{1})
    if builtin('exist', ['pyport__', varargin{1}])
        found = 2;
    else
        pyport__lacks(varargin{1});
    end
end
end
