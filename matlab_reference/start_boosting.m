function [Learners, Weights, final_hyp] = start_boosting(X, labels, OldW, OldLrn, final_hyp)
% The model and scores that boosting starts from: none, or those it resumes.
check_samples(X, labels);
if nargin < 4
    Learners = cell(1, 0);
    Weights = zeros(1, 0);
else
    Learners = OldLrn;
    Weights = OldW;
end
if nargin < 5
    final_hyp = Classify(Learners, Weights, X);
end
end
