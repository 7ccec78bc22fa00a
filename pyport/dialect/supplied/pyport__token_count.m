function [count, is_nested] = pyport__token_count(pattern)
% The tokens of a pattern. MATLAB numbers only the outermost, and Octave all of them.
bare = regexprep(pattern, '\\.|\[\^?\]?(?:\\.|[^\]])*\]', '_');
is_token = [];  % for each parenthesis that is open
count = 0;
is_nested = false;
for mark = regexp(bare, '\(\?<(?=\w)|\(\??|\)', 'match')
    if strcmp(mark{1}, ')')
        is_token = is_token(1:end - 1);
    else
        is_token(end + 1) = ~strcmp(mark{1}, '(?');
        count = count + is_token(end);
    end
    is_nested = is_nested || sum(is_token) > 1;
end
end
