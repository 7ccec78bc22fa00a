function scores = Classify(Learners, Weights, X)
% The sum of the leaves' votes for each column of X. Its sign is the class.
check_samples(X);
scores = zeros(1, size(X, 2));
for i = 1:numel(Weights)
    scores = scores + calc_output(Learners{i}, X) * Weights(i);
end
end
