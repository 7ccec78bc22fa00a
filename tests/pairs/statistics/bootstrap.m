clear all
rng(5);
data = 10 + 2 * randn(25, 1);
repeats = 200;
means = [];
for b = 1:repeats
    pick = randi(25, 25, 1);
    means = [means, trimmed(data(pick))];
end
means = sort(means);
interval = means([5, 195]);
se = std(means);
hist(means)

function centre = trimmed(sample)
sample = sort(sample);
centre = mean(sample(3:end - 2));
end
