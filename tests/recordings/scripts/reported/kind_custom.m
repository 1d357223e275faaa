% Expected (MATLAB's documentation; 3 * ([1 -2] * [4; 1] + 0.5)):
%   7.5
net = network(1, 2, [1; 0], [1; 0], [0 0; 1 0], [0 1]);
net.inputs{1}.size = 2;
net.layers{1}.size = 1;
net.layers{2}.size = 1;
net.IW{1, 1} = [1 -2];
net.b{1} = 0.5;
net.LW{2, 1} = 3;
fprintf('%g\n', sim(net, [4; 1]));
