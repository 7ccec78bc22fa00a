function advice = pyport__lacks(name)
% Octave's missing_function_hook. A program that does without a function of MATLAB's own, in a
% `catch` or after `exist`, has gone another way than it would there.
advice = feval('__unimplemented__', name);
if pyport__session('is_matlab') && ~isempty(strfind(advice, 'not yet implemented in Octave'))
    try
        pyport__block(sprintf('Octave has no %s, which is part of MATLAB.', name));
    end
end
end
