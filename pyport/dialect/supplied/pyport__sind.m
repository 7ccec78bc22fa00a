function sines = pyport__sind(degrees)
sines = sind(degrees);
is_small = abs(degrees) < 30 & degrees ~= 0;
if any(is_small(:)) && isreal(degrees)
    pyport__note('supplied', 'sind');
    sines(is_small) = sin(degrees(is_small) * pi / 180);
end
end
