err=inf;n=0;best=[];
while err>0.01&&n<100
n=n+1;err=1/n^2;
if mod(n,4)==0 best(end+1,:)=[n err];end;
end;
disp(mat2str(best,4));disp(n)
