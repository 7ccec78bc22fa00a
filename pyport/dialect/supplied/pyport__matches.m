function found = pyport__matches(texts, patterns, varargin)
test = @(text, pattern) strcmp(text, pattern) || (isempty(text) && isempty(pattern));
found = pyport__match_any('matches', test, texts, patterns, varargin);
end
