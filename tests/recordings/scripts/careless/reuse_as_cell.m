r=[];for k=1:3,r{end+1}=num2str(k*11);end
disp([r{:}])
r=5;r(3)=1;disp(mat2str(r))
s=[];s(end+1).a=1;s(end+1).a='x';disp(numel(s))
