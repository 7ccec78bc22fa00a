function pyport__mustBeTextScalar(value)
pyport__validate('mustBeTextScalar', ischar(value) && pyport__is_text(value), 'one piece of text');
end
