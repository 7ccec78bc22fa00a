function varargin = pyport__seen_all(probe, varargin)
% The same as pyport__seen, for what may be several values, such as `c{:}`.
for number = 1:min(numel(varargin), 5)
    pyport__seen(probe, varargin{number});
end
end
