function pyport__run_validators(value, validators)
for validator = validators
    validator{1}(value);
end
end
