function pyport__echo(site, reads_ans)
% Around a statement that shows `ans` if it gives a value. Without arguments, an earlier `ans` is
% put aside, so that it is not taken for that value.
mlock();
persistent earlier;
evalin('caller', pyport__asking('ans'));
found = {};
if pyport__session('found')
    found = {evalin('caller', 'ans')};
end
if nargin == 0
    earlier{end + 1} = found;
    if ~isempty(found)
        evalin('caller', pyport__deferred('clear', {'-variables', 'ans'}));
    end
    return;
end
if ~isempty(found)
    pyport__shown(site, 1, found{1});
end
if ~reads_ans
    if isempty(found) && ~isempty(earlier{end})
        assignin('caller', 'ans', earlier{end}{1});
    end
    earlier(end) = [];
end
end
