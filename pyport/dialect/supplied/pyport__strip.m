function result = pyport__strip(texts, varargin)
side = 'both';
if ~isempty(varargin) && any(strcmpi(varargin{1}, {'left', 'right', 'both'}))
    side = lower(varargin{1});
    varargin(1) = [];
end
unwanted = char([9:13, 32]);
if isscalar(varargin) && ischar(varargin{1}) && isscalar(varargin{1})
    unwanted = varargin{1};
elseif ~isempty(varargin)
    pyport__refuse('strip', 'beyond a side and one ASCII character');
end
result = pyport__each_text('strip', texts, @(text) stripped(text, side, unwanted));
end

function text = stripped(text, side, unwanted)
kept = find(~ismember(text, unwanted));
if isempty(kept)
    text = '';
elseif strcmp(side, 'left')
    text = text(kept(1):end);
elseif strcmp(side, 'right')
    text = text(1:kept(end));
else
    text = text(kept(1):kept(end));
end
end
