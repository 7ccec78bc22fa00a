function pyport__dlmwrite(file, matrix, varargin)
if ~any(strcmpi(varargin, 'precision'))
    pyport__note('supplied', 'dlmwrite');
    varargin(end + 1:end + 2) = {'precision', 5};
end
dlmwrite(file, matrix, varargin{:});
end
