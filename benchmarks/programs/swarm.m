% A particle swarm over starting weights: 30 particles make 100 moves, each judged by a training.
% benchmarks/searches.py has the same in Python, and passes `trainer` and `epochs`.
rand('twister', 1);
p = 2 * rand(8, 200) - 1;
t = sin(sum(p)) + 0.1 * rand(1, 200);
net = newff(minmax(p), [10 1], {'tansig', 'purelin'}, trainer);
net.trainParam.epochs = epochs;
net.trainParam.min_grad = 0;
net.trainParam.show = NaN;
places = 2 * rand(101, 30) - 1;
speeds = zeros(101, 30);
own_best = places;
own_lowest = Inf(1, 30);
for move = 1:100
    for k = 1:30
        trained = train(setx(net, places(:, k)), p, t);
        score = mse(t - sim(trained, p));
        if score < own_lowest(k)
            own_lowest(k) = score;
            own_best(:, k) = places(:, k);
        end
    end
    [lowest, leader] = min(own_lowest);
    speeds = 0.7 * speeds + 1.5 * rand(101, 30) .* (own_best - places) ...
        + 1.5 * rand(101, 30) .* (repmat(own_best(:, leader), 1, 30) - places);
    places = min(max(places + speeds, -1), 1);
end
fprintf('%g\n', lowest);
