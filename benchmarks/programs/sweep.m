% Train one network from 100 random starts, and keep the lowest error.
% benchmarks/searches.py has the same in Python, and passes `trainer` and `epochs`.
rand('twister', 1);
p = 2 * rand(8, 200) - 1;
t = sin(sum(p)) + 0.1 * rand(1, 200);
net = newff(minmax(p), [10 1], {'tansig', 'purelin'}, trainer);
net.trainParam.epochs = epochs;
net.trainParam.min_grad = 0;
net.trainParam.show = NaN;
lowest = Inf;
for start = 1:100
    trained = train(setx(net, 2 * rand(101, 1) - 1), p, t);
    lowest = min(lowest, mse(t - sim(trained, p)));
end
fprintf('%g\n', lowest);
