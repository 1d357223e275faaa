for r=1:2,for k=1:3,W(:,:,k,r)=k*r*eye(2);end,end
disp(mat2str(size(W)));M=mean(W(:,:,:,2),3);disp(mat2str(M))
c=cell(2,2,2);c{2,1,2}=5;disp(mat2str(size(c)));disp(c{6})
