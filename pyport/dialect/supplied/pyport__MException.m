function exception = pyport__MException(identifier, format, varargin)
% A struct, like the errors that Octave catches.
pyport__note('supplied', 'MException');
message = sprintf(pyport__fitted_format(format, varargin), varargin{:});
stack = struct('file', cell(0, 1), 'name', cell(0, 1), 'line', cell(0, 1));
exception = struct('message', message, 'identifier', identifier, 'stack', stack);
end
