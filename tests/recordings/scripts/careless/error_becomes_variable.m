t=[1 2 3];y=[1.5 2 2];
if isempty(t), error('none'); end
for k=1:2
 error=t-k*y;
 mse=sum(error.^2)/length(error);
 res(k,:)=[mse max(abs(error)) error(end)];
end
disp(mat2str(res,5))
