% Expected (MATLAB's documentation):
%   2 7 2 3 1 7
%   2 1
drive = num2cell(1:10);
response = num2cell(sqrt(1:10));
net = narxnet(1:2, 1:3, 4);
[shifted, states, ~, wanted] = preparets(net, drive, {}, response);
fprintf('%d %d %d %d %d %d\n', size(shifted), size(states), size(wanted));
closed = closeloop(net);
fprintf('%d %d\n', net.numInputs, closed.numInputs);
