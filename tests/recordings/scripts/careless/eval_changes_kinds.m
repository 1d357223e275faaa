x=2;A=[1 2;3 4];eval('x=A;');disp(mat2str(x*A));y=x;eval('x(1)=9;');disp(y(1))
for k=1:2,eval(['v' num2str(k) '(k)=k;']);end,v2(3)=1;disp(mat2str(v2))
eval('sum=4;');eval('disp(sum)');eval('clear x');disp(exist('x'))
