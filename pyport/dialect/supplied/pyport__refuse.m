function pyport__refuse(name, form)
% Stop at a form whose MATLAB answer we cannot give.
pyport__block(sprintf('pyport does not supply MATLAB''s %s %s.', name, form));
end
