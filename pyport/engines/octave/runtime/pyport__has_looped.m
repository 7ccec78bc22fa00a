function result = pyport__has_looped(loop)
% Whether a loop has made enough passes to show its shapes. Before the loop, `loop` is negative.
global pyport__passes_made
if columns(pyport__passes_made) < abs(loop)
    pyport__passes_made(1:2, abs(loop)) = 0;
end
if loop < 0
    pyport__passes_made(2, -loop) = 0;
else
    passes = pyport__passes_made(:, loop) + 1;  % in this call, and since the loop began
    pyport__passes_made(:, loop) = passes;
    result = passes(1) > 30 && passes(2) > 3;
end
end
