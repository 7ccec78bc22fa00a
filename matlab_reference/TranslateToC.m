function TranslateToC(Learners, Weights, fid, six_decimals)
% Write a model as the text that the toolbox's C classifier reads.
% Numbers get the digits they need; six_decimals gives the toolbox's own bytes.
if nargin < 4
    six_decimals = false;
end
shares = Weights / sum(abs(Weights));
if ~any(Weights)
    shares = Weights;
end
fprintf(fid, ' %d\r\n ', numel(Weights));
for i = 1:numel(Weights)
    tests = get_dim_and_tr(Learners{i});
    fprintf(fid, ' %s  %d ', as_text(shares(i), six_decimals), numel(tests) / 3);
    for value = tests
        fprintf(fid, ' %s ', as_text(value, six_decimals));
    end
    fprintf(fid, '\r\n');
end
end

function text = as_text(value, six_decimals)
text = sprintf('%f', value);
if ~six_decimals && str2double(text) ~= value
    text = sprintf('%.17g', value);
end
end
