T=cell(1,3);T(1,:)={'n','mse','ok'};
for k=1:2,T(k+1,:)={k,0.5/k,k>1};end
T=[T;{3,0.1,true}];T(2,:)=[];
disp(mat2str(size(T)));disp(mat2str(cell2mat(T(2:end,1:2))))
[T{2:3,1}]=deal(8,9);fprintf('%d ',T{2:end,1});fprintf('\n')
