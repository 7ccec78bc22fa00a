function window = pyport__nuttallwin(varargin)
weights = [0.3635819 0.4891775 0.1365995 0.0106411];
window = pyport__cosine_window('nuttallwin', weights, varargin{:});
end
