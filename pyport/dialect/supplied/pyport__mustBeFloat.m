function pyport__mustBeFloat(value)
pyport__validate('mustBeFloat', isfloat(value), 'single or double');
end
