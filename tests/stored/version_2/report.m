x = [2 4 9] / 7;
total = sum(x);
fprintf('%.4f\n', std(x));
plot(x, x .^ 2);
