function kinds = pyport_kinds()
% The classes of wire.py, in its order.
kinds = {'double', 'single', 'logical', 'int8', 'uint8', 'int16', 'uint16', 'int32', 'uint32', ...
         'int64', 'uint64', 'char', 'cell', 'struct', 'opaque'};
end
