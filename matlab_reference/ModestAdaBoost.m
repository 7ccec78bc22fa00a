function [Learners, Weights, final_hyp] = ModestAdaBoost(node, X, labels, rounds, varargin)
% Modest AdaBoost (Vezhnevets & Vezhnevets, 2005): a leaf's vote shrinks where it
% does well on samples that are already easy.
% To resume, add OldW, OldLrn and, if you kept it, final_hyp.
[Learners, Weights, final_hyp] = start_boosting(X, labels, varargin{:});
for t = 1:rounds
    w = sample_weights(labels, final_hyp);
    r = (1 ./ w) / sum(1 ./ w);
    if any(isnan(r))
        warning('pyport:stopped', 'stopped before round %d: sample weights out of range', t);
        break;
    end
    nodes = train(node, X, labels, w);
    for i = 1:numel(nodes)
        inside = calc_output(nodes{i}, X);
        p = sum(w(inside == labels));
        n = sum(w(inside == -labels));
        p_inverse = sum(r(inside == labels));
        n_inverse = sum(r(inside == -labels));
        vote = p * (1 - p_inverse) - n * (1 - n_inverse);
        if sign(vote) ~= sign(p - n) || p + n == 0
            continue;
        end
        Learners{end + 1} = nodes{i};
        Weights(end + 1) = vote;
        final_hyp = final_hyp + inside * vote;
    end
end
end
