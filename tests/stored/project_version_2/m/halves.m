function y = halves(x)
y = round(x);
end
