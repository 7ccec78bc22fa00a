function [text, day] = pyport__version(part)
% The release that pyport__verLessThan takes MATLAB to be.
pyport__note('supplied', 'version');
day = 'March 20, 2024';
if nargin == 0
    text = '24.1.0.0 (R2024a)';
elseif strcmp(part, '-release')
    text = '2024a';
else
    text = version(part);
end
end
