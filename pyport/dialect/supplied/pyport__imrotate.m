function image = pyport__imrotate(image, degrees, varargin)
if mod(degrees, 90)
    pyport__refuse('imrotate', 'by other than right angles');
end
image = imrotate(image, degrees, varargin{:});
end
