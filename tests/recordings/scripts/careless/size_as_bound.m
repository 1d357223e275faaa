A=[1 2;3 4;5 6];s=0;
for i=1:size(A),s=s+A(i);end
[m,n]=size(A');N=size(A);disp([s m n N(1)*N(2)]*[1;1;1;1])
for c=A',fprintf('%d',c);end,fprintf('\n')
