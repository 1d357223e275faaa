I=uint8([10 250;100 200]);s=0;for i=1:2,for j=1:2,s=s+I(i,j);J(i,j)=I(i,j)*2;end,end
disp(double(s));disp(class(J));disp(double(I(1)/3));disp(double(max(I(:))+I(1)));disp(mat2str(double([I(1) I(4)]*2)))
