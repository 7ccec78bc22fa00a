function w = sample_weights(labels, scores)
% Boosting's weights: largest where the scores are most wrong. NaN once all underflow.
w = exp(-(labels .* scores));
w = w / sum(w);
end
