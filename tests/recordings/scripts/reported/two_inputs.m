% Expected (MATLAB's documentation):
%   4 2 4 1
%   cell 1 5
parts = {[1 2 3 4 5; 2 7 1 8 3]; [0 1 1 0 1]};
net = feedforwardnet(4);
net.numInputs = 2;
net.inputConnect = [1 1; 0 0];
net = configure(net, parts, {[3 1 4 1 5]});
fprintf('%d %d %d %d\n', size(net.IW{1, 1}), size(net.IW{1, 2}));
out = net(parts);
fprintf('%s %d %d\n', class(out), size(out{1}));
