% Expected (MATLAB's documentation):
%   4 0.4163
%   2.0000 7.0000 1.0000 8.0000
% and, after newrb's own progress lines:
%   1
x = [0 1 3 4];
y = [2 7 1 8];
net = newrbe(x, y, 2);
fprintf('%d %.4f\n', net.layers{1}.size, net.b{1}(1));
fprintf('%.4f %.4f %.4f %.4f\n', sim(net, x));
net = newrb(x, y, 1e-3, 2);
fprintf('%d\n', mean((sim(net, x) - y).^2) <= 1e-3);
