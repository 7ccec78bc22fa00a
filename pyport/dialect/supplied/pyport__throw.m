function pyport__throw(exception)
pyport__note('supplied', 'throw');
error(struct('message', exception.message, 'identifier', exception.identifier));
end
