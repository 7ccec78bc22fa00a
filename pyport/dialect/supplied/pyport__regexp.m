function varargout = pyport__regexp(text, pattern, varargin)
[varargout{1:max(nargout, 1)}] = regexp(text, pattern, varargin{:});
options = lower(varargin);
if nargout < 3 && ~any(strncmp(options, 'token', 5)) || ~ischar(pattern)
    return;
end
outputs = {'once', 'start', 'end', 'tokenextents', 'match', 'tokens', 'names', 'split'};
require_same_tokens(cellstr(text), pattern, options(~ismember(options, outputs)));
if any(strcmp(options, 'once')) && iscell(text)
    varargout = cellfun(@(each) {as_rows(each)}, varargout);
elseif any(strcmp(options, 'once'))
    varargout = as_rows(varargout);
end
end

function require_same_tokens(texts, pattern, options)
[count, is_nested] = pyport__token_count(pattern);
found = regexp(texts, pattern, options{:}, 'tokens');
counts = cellfun('prodofsize', [cell(1, 0), found{:}]);
if is_nested && ~isempty(counts)
    pyport__refuse('regexp', 'for tokens within nested parentheses');
elseif any(counts < count) && ~any(pattern == '|')
    pyport__refuse('regexp', 'for an optional token that is absent');
end
end

function results = as_rows(results)
for k = find(cellfun('isclass', results(:), 'cell') & ~cellfun('isempty', results(:)))'
    results{k} = results{k}(:)';
end
end
