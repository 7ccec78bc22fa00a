function y = pyport__interp1(varargin)
at = find(cellfun(@ischar, varargin), 1);
if ~isempty(at)
    method = strrep(lower(varargin{at}), '*', '');
    if ~any(strncmp(method, {'linear', 'nearest', 'next', 'previous', 'pchip', 'spline'}, 3))
        pyport__refuse('interp1', ['with the method ''' method '''']);
    elseif at == nargin && any(strncmp(method, {'pchip', 'spline'}, 3))
        y = interp1(varargin{:}, 'extrap');
        if ~isequaln(y, interp1(varargin{:}))
            pyport__note('supplied', 'interp1');
        end
        return
    elseif strcmpi(varargin{end}, 'extrap') && lacks_neighbour(method, varargin(1:at - 1))
        pyport__refuse('interp1', ['for a point that has no ' method ' sample']);
    end
end
y = interp1(varargin{:});
end

function lacks = lacks_neighbour(method, data)
% Octave takes the nearest sample for such a point, and MATLAB's answer is not established.
samples = data{1}(:);
if numel(data) == 2
    samples = [1; size(data{1}, pyport__first_dim(data{1}))];
end
points = data{end}(:);
lacks = (strncmp(method, 'pre', 3) && any(points < min(samples))) ...
    || (strncmp(method, 'nex', 3) && any(points > max(samples)));
end
