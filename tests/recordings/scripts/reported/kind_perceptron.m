% Expected (MATLAB's documentation):
%   0 0 0
%   1 1 1 0
corners = [0 0 1 1; 0 1 0 1];
net = newp([0 1; 0 1], 1);
fprintf('%g %g %g\n', net.IW{1, 1}, net.b{1});
net.trainParam.showWindow = false;
net = train(net, corners, [1 1 1 0]);
fprintf('%g %g %g %g\n', sim(net, corners));
