function [m, s] = middle(x)
m = mean(x);
if nargout > 1
    s = max(x);
end
end
