function pyport__page(items, settings, is_last)
% Write some calls to a new file of the notebook, with how many have been made so far.
persistent number
mlock();
number = sum([number, 1]);
page = struct('start', settings.start, 'calls', [items{:}], 'made', [], 'repeats', zeros(3, 0));
[page.made, repeats] = pyport__began(0);
if is_last
    page.repeats = repeats;
end
settings.write(sprintf('%s/%09d', settings.folder, number), page);
end
