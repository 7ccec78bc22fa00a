function pyport__mustBeText(value)
pyport__validate('mustBeText', pyport__is_text(value), 'text');
end
