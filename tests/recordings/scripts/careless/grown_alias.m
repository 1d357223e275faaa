x=[];for k=1:20,x=[x k];end
y=[x 100];z=[x 200];x(21)=300;w=x;w(end+1)=1;x(end+1)=2;t=x';x(1)=-1;
fprintf('%d ',y(end),z(end),x(21),w(end),x(end),t(1),y(1),w(1));fprintf('\n')
A=[];for k=1:20,A(k,:)=[k k];end
B=[A;0 0];C=[A;1 1];A(21,1)=5;r=fliplr(A);r(22,2)=3;disp(mat2str([B(end,:) C(end,:) A(end,:) r(21,:)]))
