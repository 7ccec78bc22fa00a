function y = centred(x)
if isempty(x)
    error('centred:empty', 'nothing to centre');
end
y = (x - mean(x)) / 3;
end
