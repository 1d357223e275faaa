a=3;if(a>1)disp('x'),end
for i=1:2;disp(i);end;
while(a>0)a=a-1;end,disp(a)
if a==0;b=1;elseif a==1;b=2;else;b=3;end;disp(b)
switch a,case 0,disp('zero'),end
