function x = pyport__divided(a, b, is_backslash)
% a \ b or a / b, unless some unknowns are left free.
if is_backslash
    x = a \ b;
    matrix = a;
else
    x = a / b;
    matrix = b;
end
if ~isscalar(matrix) && isnumeric(matrix) && ~isempty(matrix)
    require_determined(matrix, 1 + is_backslash);
end
end

function require_determined(matrix, unknowns_along)
unknowns = size(matrix, unknowns_along);
equations = size(matrix, 3 - unknowns_along);
if unknowns > equations
    pyport__block('wide \');
elseif ~isfloat(matrix)
    return;
elseif unknowns == equations
    % The solve has left its finding in the matrix.
    if strcmpi(matrix_type(matrix), 'singular') && ~any(isnan(nonzeros(matrix)))
        pyport__block('singular \');
    end
elseif ~issparse(matrix)
    factored = qr(permute(matrix, [3 - unknowns_along, unknowns_along]), 0);
    R = abs(triu(factored(1:unknowns, :)));
    if min(diag(R)) < equations * eps(class(R)) * max(R(:))
        pyport__block('rank-deficient \');
    end
end
end
