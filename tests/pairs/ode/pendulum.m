function [t, Y, energy] = pendulum(theta0, damping, h, n)
% Runge-Kutta of order 4.
t = (0:n) * h;
Y = zeros(n + 1, 2);
y = [theta0; 0];
Y(1, :) = y';
for i = 1:n
    k1 = slope(y, damping);
    k2 = slope(y + h / 2 * k1, damping);
    k3 = slope(y + h / 2 * k2, damping);
    k4 = slope(y + h * k3, damping);
    y = y + h / 6 * (k1 + 2 * k2 + 2 * k3 + k4);
    Y(i + 1, :) = y';
end
energy = Y(:, 2) .^ 2 / 2 - cos(Y(:, 1)) + 2;
end

function dy = slope(y, damping)
force = -sin(y(1)) - damping * y(2);
dy = [y(2); force];
end
