x=1:10;n=3;
disp(mat2str(x(end-n+1:end)));disp(mat2str(x(1:end/2)));disp(mat2str(x(end-[0 2])))
disp(mat2str(x([1:2 end])));x(end+1:end+2)=[0 0];x(1:n:end)=[];disp(mat2str(x))
disp(x(end)*x(end-2)^2);A=magic(4);disp(A(end,end-1)/A(end))
