function draws = pyport__randg(varargin)
pyport__note('unestablished', 'randg');
if nargin == 0
    pyport__note('supplied', 'randg');
    varargin = {1};
end
draws = randg(varargin{:});
end
