function [Learners, Weights, final_hyp] = GentleAdaBoost(node, X, labels, rounds, varargin)
% Gentle AdaBoost (Friedman, Hastie & Tibshirani, 2000): a leaf votes its mean label.
% To resume, add OldW, OldLrn and, if you kept it, final_hyp.
[Learners, Weights, final_hyp] = start_boosting(X, labels, varargin{:});
for t = 1:rounds
    w = sample_weights(labels, final_hyp);
    if any(isnan(w))
        warning('pyport:stopped', 'stopped before round %d: sample weights out of range', t);
        break;
    end
    nodes = train(node, X, labels, w);
    for i = 1:numel(nodes)
        inside = calc_output(nodes{i}, X);
        p = sum(w(inside == labels));
        n = sum(w(inside == -labels));
        if p == 0 && n == 0
            continue;
        end
        vote = (p - n) / (p + n);
        Learners{end + 1} = nodes{i};
        Weights(end + 1) = vote;
        final_hyp = final_hyp + inside * vote;
    end
end
end
