function is_made = pyport__touch(name, given)
% Let Python fetch the files that a call of `name` is about to use.
% Returns whether it has made one of its own for the caller to take instead.
global pyport__at
persistent is_loading_a_package  % whose files are no concern of the call that first needs it
is_made = false;
if ~strcmp(name, 'pyport__load_me')
    if is_loading_a_package
        return;
    elseif ~isempty(pyport__at)
        pyport__at(2) = pyport__at(1);
    end
end
words = {name, pwd(), sprintf('%d', [pyport__at, 0](1))};
for i = 1:numel(given)
    if ischar(given{i}) && size(given{i}, 1) <= 1
        words{end + 1} = given{i};
    elseif ischar(given{i}) || iscellstr(given{i})
        words = [words, vec(cellstr(given{i}))'];
    else
        words{end + 1} = '';
    end
end
for order = regexp(pyport__ask(words), '\S+', 'match')
    switch order{1}
        case 'rehash'
            rehash();
        case 'late'
            error('pyport:late', 'this run has to be begun again');
        case 'stop'
            error('pyport:outside', 'it would write to a real file');
        case 'made'
            is_made = true;
        otherwise
            is_loading_a_package = true;
            unwind_protect
                pyport__package(order{1});
            unwind_protect_cleanup
                is_loading_a_package = false;
            end_unwind_protect
    end
end
end
