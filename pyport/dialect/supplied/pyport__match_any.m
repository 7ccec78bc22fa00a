function found = pyport__match_any(name, test, texts, patterns, options)
% For each text, whether TEST(text, pattern) holds for any pattern.
texts = pyport__texts(name, texts);
patterns = pyport__texts(name, patterns);
settings = pyport__name_values(name, options, struct('IgnoreCase', false));
pyport__note('supplied', name);
if settings.IgnoreCase
    texts = lower(texts);
    patterns = lower(patterns);
end
found = false(size(texts));
for k = 1:numel(patterns)
    found = found | cellfun(@(text) test(text, patterns{k}), texts);
end
end
