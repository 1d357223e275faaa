% Expected (the documented formula, evaluated in Octave):
%   1.5232 0.7268 -1.3483
net = newelm([-1 1], [1 1], {'tansig', 'purelin'});
net.IW{1, 1} = 1;
net.LW{1, 1} = 0.5;
net.LW{2, 1} = 2;
net.b{1} = 0;
net.b{2} = 0;
fprintf('%.4f %.4f %.4f\n', cell2mat(sim(net, {1 0 -1})));
