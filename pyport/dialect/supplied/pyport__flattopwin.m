function window = pyport__flattopwin(varargin)
weights = [0.21557895 0.41663158 0.277263158 0.083578947 0.006947368];
window = pyport__cosine_window('flattopwin', weights, varargin{:});
end
