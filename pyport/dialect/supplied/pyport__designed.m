function outputs = pyport__designed(name, given, count)
% The outputs of a filter's design. Two are its polynomials, and more are another form.
[outputs{1:max(count, 2)}] = feval(name, given{:});
if count <= 2
    [outputs{:}] = pyport__padded(name, outputs{:});
end
end
