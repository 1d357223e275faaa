x=2;A=[1 2;3 4];
for k=1:3,y=x*A;disp(mat2str(y));x=A;end
n=1;for k=1:2,fprintf('%g ',1/n);n=n-1;end
t=3;for k=1:2,t=t';t=[t;t];end,disp(numel(t))
s=1;for k=1:2,disp(s+1);s='a';end
z=0;k=0;while z<5,k=k+1;z=z+[1 3];end,disp(k)
