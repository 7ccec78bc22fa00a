function y = jitter(x)
y = x + rand;
end
