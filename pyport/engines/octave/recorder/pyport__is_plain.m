function result = pyport__is_plain(items)
% Whether a cell holds nothing but numbers, text, structs and cells. It goes level by level, which is
% far quicker than a call for each item.
items = items(~cellfun('isreal', items));
while ~isempty(items)
    below = cell(size(items));
    for at = 1:numel(items)
        item = items{at};
        if isstruct(item)
            item = struct2cell(item);
        elseif isnumeric(item)
            continue;
        elseif ~iscell(item)
            result = false;
            return;
        end
        below{at} = item(:);
    end
    items = vertcat(cell(0, 1), below{:});
    items = items(~cellfun('isreal', items));
end
result = true;
end
