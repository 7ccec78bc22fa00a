function pyport__alias(varargin)
% Where one of these names is a variable of the caller, make its renamed form one too.
for name = varargin
    evalin('caller', pyport__asking(name{1}));
    if pyport__session('found')
        assignin('caller', ['pyport__', name{1}], evalin('caller', name{1}));
    end
end
end
