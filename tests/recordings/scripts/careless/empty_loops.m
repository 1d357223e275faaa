for k=[],disp('no'),end
for k=5:1,disp('no'),end
s=0;for k=1:0.5:2,s=s+k;end,disp(s)
for k=10:-3:0,end,disp(k)
x=[];x=[x;[]];x=[x,zeros(1,0)];x=[x;1 2];disp(mat2str(x))
