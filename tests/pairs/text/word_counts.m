function [ranked, summary] = word_counts(text)
% The words of a text, commonest first.
words = strsplit(lower(text), ' ');
words = regexprep(words, '[.,!]', '');
vocabulary = unique(words);
counts = zeros(1, numel(vocabulary));
for i = 1:numel(vocabulary)
    counts(i) = sum(strcmp(words, vocabulary{i}));
end
[~, order] = sort(counts, 'descend');
for i = 1:numel(order)
    ranked(i).word = vocabulary{order(i)};
    ranked(i).count = counts(order(i));
end
summary = sprintf('%d words, 最多: %s', numel(words), ranked(1).word);
end
