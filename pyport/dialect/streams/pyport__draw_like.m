function values = pyport__draw_like(name, prototype, draw)
% What DRAW returns, with the class, sparsity and complexity of PROTOTYPE.
values = feval(class(prototype), draw());
if ~isreal(prototype)
  pyport__note('unestablished', [name '(..., ''like'', z) with z complex']);
  values = complex(values, feval(class(prototype), draw()));
end
if issparse(prototype)
  values = sparse(values);
end
end
