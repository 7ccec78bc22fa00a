function products = pyport__ver(name)
% MATLAB stands where Octave would name itself. Octave's packages are left as they are.
pyport__note('supplied', 'ver');
text = pyport__version();
matlab = struct('Name', 'MATLAB', 'Version', text(1:4), 'Release', text(end - 7:end), 'Date', '20-Mar-2024');
if nargin == 0
    products = ver();
    products(1) = matlab;
elseif strcmpi(name, 'matlab')
    products = matlab;
elseif strcmpi(name, 'octave')
    products = matlab([]);
else
    products = ver(name);
end
end
