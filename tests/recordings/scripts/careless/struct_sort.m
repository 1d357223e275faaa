for i=1:3,pop(i).pos=[i -i];pop(i).cost=mod(i*2,3);end
[~,o]=sort([pop.cost]);pop=pop(o);best=pop(1);pop(1).pos(1)=99;
pop=[pop,best];pop(2)=[];pop(end+1)=best;new=pop(2:3);new(1).cost=-1;
disp(mat2str([best.pos pop.cost new.cost]));disp(mat2str(reshape([pop.pos],2,[])))
