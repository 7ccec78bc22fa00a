centred([0.1 0.2 0.3]);
centred(rand(1, 4));
try, centred([]); end
