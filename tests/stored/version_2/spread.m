function [y, took] = spread(x)
tic;
y = [sum(x) / 7, x - mean(x)];
took = [2, toc];
end
