for k = [1 2 2 3]
    m = middle(k ./ (1:4));
end
halves(2.5);
jitter(1);
jitter(1);
