% Expected (the documented formula; filter([2 -1], 1, [3 1 4 1]) + 0.5 in Octave):
%   6.5 -0.5 7.5 -1.5
net = newlin([0 5], 1, [0 1]);
net.IW{1, 1} = [2 -1];
net.b{1} = 0.5;
fprintf('%g %g %g %g\n', cell2mat(sim(net, {3 1 4 1})));
