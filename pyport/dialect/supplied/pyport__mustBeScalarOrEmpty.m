function pyport__mustBeScalarOrEmpty(value)
pyport__validate('mustBeScalarOrEmpty', numel(value) <= 1, 'a scalar or empty');
end
