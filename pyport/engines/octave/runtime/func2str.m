function text = func2str(varargin)
% The text of a handle as the user wrote it, without what we have put in.
varargin(1:min(end, 1)) = cellfun(@pyport__unwatched, varargin(1:min(end, 1)), 'UniformOutput', false);
text = builtin('func2str', varargin{:});
argument = '((?:[^()]|\((?1)\))*)';
do
    before = text;
    text = regexprep(text, ['pyport__(?:divisor|coefficients|callee|evaluated|owner) \(', argument, '\)'], '$1');
until strcmp(text, before)
if ~isempty(regexp(text, 'pyport__(plus|equal|ordered|plain|caught|shown) \(', 'once'))
    pyport__block('edited handle');
end
text = strrep(text, 'pyport__', '');
end
