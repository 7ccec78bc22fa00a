function is_older = pyport__verLessThan(toolbox, version)
% MATLAB and its toolboxes are taken to be R2024a, in which each has the version 24.1.
wanted = [sscanf(version, '%d.')', 0, 0];
is_older = wanted(1:3) * [1e6; 1e3; 1] > 24001000;
end
