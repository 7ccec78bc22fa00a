function found = pyport__endsWith(texts, patterns, varargin)
test = @(text, pattern) isempty(pattern) || strncmp(flip(text), flip(pattern), numel(pattern));
found = pyport__match_any('endsWith', test, texts, patterns, varargin);
end
