pop=[1 0 1 1;0 1 1 0];[px,py]=size(pop);
for i=1:py pop1(:,i)=2.^(py-i).*pop(:,i);end
d=sum(pop1,2);x=d*10/15;
pop(1,2)=~pop(1,2);pop(2,:)=1-pop(2,:);
tmp=pop(1,3:end);pop(1,3:end)=pop(2,3:end);pop(2,3:end)=tmp;
disp(mat2str([pop x],4))
