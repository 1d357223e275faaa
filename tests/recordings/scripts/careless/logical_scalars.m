a=isempty([]);b=~a;v=[1 2 3];disp(v(a));disp(numel(v(b)));disp(a&b|a);disp(class(a&2));disp(class([a b]));
disp(class(a+a));disp(1/b);x=v>1;disp(~x(1)&x(2));disp(class(-a));f=false(1,2);f(2)=v(2)>1;disp(class(f))
if ~v,disp(1),else disp(0),end;if ~[0 0],disp(2),end;if ~(v==[1 0 0]),disp(3),end
