function value = pyport_read(fid)
% Read a value in the form that wire.py describes.
header = fread(fid, 4, 'int64');
shape = fread(fid, header(4), 'int64')';
kind = pyport_kinds(){header(1) + 1};
count = prod(shape);
if header(3)
    rows = pyport_read(fid);
    columns = pyport_read(fid);
    value = sparse(rows, columns, pyport_read(fid), shape(1), shape(2));
elseif strcmp(kind, 'cell')
    value = cell(shape);
    for i = 1:count
        value{i} = pyport_read(fid);
    end
elseif strcmp(kind, 'struct')
    names = pyport_read(fid);
    value = repmat(struct(), shape);
    for i = 1:count
        for name = names
            value(i).(name{1}) = pyport_read(fid);
        end
    end
elseif any(strcmp(kind, {'char', 'logical'}))
    value = reshape(feval(kind, fread(fid, count, '*uint8')), shape);
else
    value = cast(reshape(fread(fid, count, ['*', kind]), shape), kind);
    if header(2)
        value = complex(value, reshape(fread(fid, count, ['*', kind]), shape));
    end
end
end
