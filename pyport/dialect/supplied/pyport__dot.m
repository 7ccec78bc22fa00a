function y = pyport__dot(a, b, varargin)
if islogical(a) || islogical(b)
    pyport__note('supplied', 'dot');
    y = dot(a + 0, b + 0, varargin{:});
else
    y = dot(a, b, varargin{:});
end
end
