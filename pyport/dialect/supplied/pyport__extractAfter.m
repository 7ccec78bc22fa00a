function result = pyport__extractAfter(texts, mark)
result = pyport__each_text('extractAfter', texts, @(text) after(text, mark));
end

function part = after(text, mark)
span = pyport__marked_span('extractAfter', text, mark);
part = '';
if ~isempty(span)
    part = text(span(2) + 1:end);
end
end
