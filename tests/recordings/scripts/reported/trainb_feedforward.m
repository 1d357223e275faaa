% Expected (MATLAB's documentation: it updates the weights once an epoch by their learning functions):
%   trainb 20 1
rng(3);
x = linspace(-1, 1, 9);
net = newff(x, x.^2, 3, {'tansig', 'purelin'}, 'trainb');
net.divideFcn = '';
net.trainParam.epochs = 20;
[net, record] = train(net, x, x.^2);
fprintf('%s %d %d\n', net.trainFcn, record.epoch(end), record.perf(end) < record.perf(1));
