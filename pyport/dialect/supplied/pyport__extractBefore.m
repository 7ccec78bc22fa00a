function result = pyport__extractBefore(texts, mark)
result = pyport__each_text('extractBefore', texts, @(text) before(text, mark));
end

function part = before(text, mark)
span = pyport__marked_span('extractBefore', text, mark);
part = '';
if ~isempty(span)
    part = text(1:span(1) - 1);
end
end
