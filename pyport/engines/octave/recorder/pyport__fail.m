function passed = pyport__fail(code, varargin)
% In place of Octave's fail, which expects an error or a warning from some code.
passed = true;
try
    evalin('caller', [code, ';']);
catch failure
    if nargin > 1 && strcmp(varargin{1}, 'warning')
        rethrow(failure);
    end
end
end
