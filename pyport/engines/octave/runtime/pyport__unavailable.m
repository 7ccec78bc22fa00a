function varargout = pyport__unavailable(varargin)
% What is read from a plot that was not drawn, and whatever is computed from that.
varargout = cell(1, max(nargout, 1));
varargout(:) = {pyport__dummy('number from a plot that was not drawn')};
end
