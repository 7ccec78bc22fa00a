function check_samples(X, labels)
% Refuse the data on which the toolbox hangs or silently learns nonsense.
[feature, sample] = find(~isfinite(X), 1);
if ~isempty(feature)
    error('pyport:input', 'feature %d of sample %d is %s; remove or fill it in', ...
          feature, sample, num2str(X(feature, sample)));
end
if nargin > 1 && any(abs(labels) ~= 1)
    error('pyport:input', 'labels must be -1 or +1; recode 0/1 as 2 * labels - 1');
end
end
