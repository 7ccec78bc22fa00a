function result = pyport__regexprep(text, pattern, replacement, varargin)
if has(replacement, '[{<&`'']')
    pyport__refuse('regexprep', 'with ${command}, $<name>, $&, $` or $'' in the replacement');
elseif has(replacement, '[2-9]') && nnz(cellfun(@nests_tokens, cellstr(pattern)))
    pyport__refuse('regexprep', 'for numbered tokens within nested parentheses');
end
result = regexprep(text, pattern, replacement, varargin{:});
end

function found = has(replacement, after_dollar)
places = regexp(cellstr(replacement), ['(?<!\\)\$' after_dollar], 'once');
found = ~all(cellfun(@isempty, places(:)));
end

function nests = nests_tokens(pattern)
[~, nests] = pyport__token_count(pattern);
end
