function pyport__validate(name, holds, requirement)
% What the mustBe functions share.
pyport__note('supplied', name);
if ~holds
    error(['MATLAB:validators:' name], 'The value must be %s.', requirement);
end
end
