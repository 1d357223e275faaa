function recursion
disp(fib(12));disp(mat2str(qs([3 1 4 1 5 9 2])))
function f=fib(n)
if n<3,f=1;return;end
f=fib(n-1)+fib(n-2);
function v=qs(v)
if numel(v)>1,p=v(1);r=v(2:end);v=[qs(r(r<p)) p qs(r(r>=p))];end
