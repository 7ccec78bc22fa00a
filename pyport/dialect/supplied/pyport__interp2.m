function z = pyport__interp2(varargin)
method = varargin(cellfun(@ischar, varargin));
if any(ismember(strrep(lower(method), '*', ''), {'cubic', 'bicubic'}))
    pyport__refuse('interp2', 'with the method ''cubic''');
end
z = interp2(varargin{:});
end
