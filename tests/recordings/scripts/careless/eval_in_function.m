function eval_in_function
disp(mat2str(build(3)))
function out=build(n)
for i=1:n
 eval(sprintf('w%d=ones(1,%d)*%d;',i,i,i));
end
out=[];
for i=1:n
 out=[out eval(['w',num2str(i)])];
end
out(end)=w2(1);
