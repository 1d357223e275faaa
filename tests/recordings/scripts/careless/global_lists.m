function global_lists
% lists of places in global, persistent and evaluated variables
global pop log
pop = struct('cost', {1, 2, 3});
[pop.cost] = deal(Inf);
fprintf('%g ', pop.cost); fprintf('\n');
costs = {4, 5};
[pop(2:3).cost] = costs{:};
fprintf('%g ', pop.cost); fprintf('\n');
log = [0 0];
log(next_slot()) = 7;
fprintf('%g ', log); fprintf('\n');
remembered();
evaluated();
end

function slot = next_slot()
global log
log(1) = log(1) + 1;
slot = log(1) + 1;
end

function remembered()
persistent sizes
[sizes{1:2}] = size(ones(2, 3));
fprintf('%g ', sizes{:}); fprintf('\n');
end

function evaluated()
w = {1, 2};
eval('start = 6;');
[w{:}] = deal(start);
fprintf('%g ', w{:}); fprintf('\n');
end
