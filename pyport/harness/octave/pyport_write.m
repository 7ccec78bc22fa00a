function pyport_write(fid, value)
% Write a value in the form that wire.py describes.
persistent kinds = pyport_kinds();
if isa(value, 'containers.Map')
    entries = struct();
    for key = keys(value)
        entries.(num2str(key{1}, 17)) = value(key{1});
    end
    value = entries;
end
kind = class(value);
if isstruct(value) && isfield(value, 'pyport_opaque') && ~isempty(value)
    kind = value(1).pyport_opaque;
end
code = find(strcmp(kind, kinds)) - 1;
if isempty(code)
    fwrite(fid, [numel(kinds) - 1, 0, 0, 0], 'int64');
    pyport_write(fid, kind);
    return;
end
fwrite(fid, [code, iscomplex(value), issparse(value), ndims(value), size(value)], 'int64');
if issparse(value)
    [rows, columns, entries] = find(value);
    cellfun(@(part) pyport_write(fid, part), {rows, columns, entries});
elseif iscell(value)
    for i = 1:numel(value)
        pyport_write(fid, value{i});
    end
elseif isstruct(value)
    pyport_write(fid, fieldnames(value));
    items = struct2cell(value);
    for i = 1:numel(items)
        pyport_write(fid, items{i});
    end
elseif ischar(value) || islogical(value)
    fwrite(fid, uint8(value), 'uint8');
elseif iscomplex(value)
    fwrite(fid, full([real(value)(:); imag(value)(:)]), kind);
else
    fwrite(fid, full(value), kind);
end
end
