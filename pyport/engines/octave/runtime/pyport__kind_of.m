function kind = pyport__kind_of(dummies)
% Of an array of dummies, a number outranks a handle.
fields = builtin('struct', dummies);
kinds = [{'graphics handle'}, {fields.kind}];
kinds = sort(kinds(~cellfun('isempty', kinds)));
kind = kinds{end};
end
