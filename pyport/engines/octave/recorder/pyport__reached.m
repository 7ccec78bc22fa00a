function pyport__reached(probe)
% For a nested function, which may outlive its parent's call, or run while our variables are aside.
global pyport__at
if ~isempty(pyport__at)
    pyport__at(probe) = pyport__at(1);
end
end
