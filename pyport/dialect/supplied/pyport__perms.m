function rows = pyport__perms(items)
places = perms(1:numel(items));
rows = reshape(items(places), size(places));
end
