function found = pyport__startsWith(texts, patterns, varargin)
test = @(text, pattern) isempty(pattern) || strncmp(text, pattern, numel(pattern));
found = pyport__match_any('startsWith', test, texts, patterns, varargin);
end
