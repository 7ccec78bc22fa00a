function [magnitude, mask] = edges(img)
% Sobel's gradient of a uint8 picture.
grey = double(img) / 255;
[rows, cols] = size(grey);
kernel = [1, 0, -1; 2, 0, -2; 1, 0, -1];
strength = zeros(rows - 2, cols - 2);
for r = 1:rows - 2
    for c = 1:cols - 2
        patch = grey(r:r + 2, c:c + 2);
        gx = sum(sum(patch .* kernel));
        gy = sum(sum(patch .* kernel'));
        strength(r, c) = sqrt(gx ^ 2 + gy ^ 2);
    end
end
magnitude = uint8(100 * strength);
mask = magnitude > 90;
imagesc(mask); axis image;
end
