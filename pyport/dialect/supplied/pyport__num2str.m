function text = pyport__num2str(x, varargin)
changed = false;
if nargin == 2 && isnumeric(x) && isreal(x) && ischar(varargin{1})
    lines = cell(size(x, 1), 1);
    for row = 1:size(x, 1)
        [format, row_changed] = pyport__fitted_format(varargin{1}, {x(row, :)});
        lines{row} = sprintf(format, x(row, :));
        changed = changed || row_changed;
    end
end
if ~changed
    text = num2str(x, varargin{:});
elseif any(diff(cellfun(@numel, lines)))
    pyport__refuse('num2str', 'with a format that does not fit, for rows of unequal width');
else
    pyport__note('supplied', 'num2str');
    text = strtrim(char(lines));
end
end
