function result = pyport__replace(texts, old, new)
old = pyport__texts('replace', old);
new = pyport__texts('replace', new);
if isscalar(new)
    new = repmat(new, size(old));
elseif numel(new) ~= numel(old)
    error('MATLAB:string:ReplacementMustMatchSize', 'replace needs one new text, or one for each.');
end
result = pyport__each_text('replace', texts, @(text) replaced(text, old, new));
end

function text = replaced(text, old, new)
[pieces, found] = pyport__cut('replace', text, old);
for k = 1:numel(found)
    pieces{k} = [pieces{k}, new{find(strcmp(found{k}, old), 1)}];
end
text = [pieces{:}];
end
