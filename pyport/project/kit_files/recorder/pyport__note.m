function result = pyport__note(kind, text)
% Keep what is said of a test. With no argument, return the notes so far and forget them.
mlock();
persistent notes
if nargin == 0
    result = [cell(0, 2); notes];
    notes = [];
else
    notes = [notes; {kind, text}];
end
end
