function pyport__require_text_file(name, file, file_type)
[~, ~, extension] = fileparts(file);
by_extension = isempty(file_type) && any(strcmpi(extension, {'.csv', '.txt', '.dat'}));
if ~by_extension && ~strcmpi(file_type, 'text')
    pyport__refuse(name, 'for files other than .csv, .txt and .dat');
end
end
