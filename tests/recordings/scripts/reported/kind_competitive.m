% Expected (MATLAB's documentation: weights start at the middle of the ranges, one unit wins for
% each sample, and the second layer gives each class its share of the units):
%   2 15
%   6 1 1 1
%   3 1
net = newc([0 4; 10 20], 3);
fprintf('%g %g\n', net.IW{1, 1}(1, :));
samples = [0 1 4; 10 20 12];
net = newsom([0 4; 10 20], [2 3]);
fprintf('%d %d %d %d\n', net.layers{1}.size, full(sum(sim(net, samples))));
net = newlvq([0 4; 10 20], 4, [0.75 0.25]);
fprintf('%d %d\n', full(sum(net.LW{2, 1}, 2)));
