% Expected (MATLAB's documentation):
%   2 1
%   2 1 6
inputs = [0 1 2 3 4 5; 1 0 2 0 3 0];
wanted = [3 1 4 1 5 9];
net = newff(inputs, [1 9], 3);
fprintf('%d %d\n', net.inputs{1}.size, net.outputs{2}.size);

net = newff(inputs', wanted, 3);
net.inputs{1}.size = 2;
net = init(net);
net.trainParam.epochs = 2;
net = train(net, inputs, wanted);
fprintf('%d %d %d\n', net.inputs{1}.size, size(sim(net, inputs)));
