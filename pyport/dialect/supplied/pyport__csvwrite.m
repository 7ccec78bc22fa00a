function pyport__csvwrite(file, matrix, varargin)
pyport__note('supplied', 'csvwrite');
dlmwrite(file, matrix, ',', varargin{:}, 'precision', 5);
end
