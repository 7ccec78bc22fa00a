function pyport__throwAsCaller(exception)
pyport__note('supplied', 'throwAsCaller');
error(struct('message', exception.message, 'identifier', exception.identifier));
end
