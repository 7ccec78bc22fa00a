function found = pyport__contains(texts, patterns, varargin)
test = @(text, pattern) isempty(pattern) || ~isempty(strfind(text, pattern));
found = pyport__match_any('contains', test, texts, patterns, varargin);
end
