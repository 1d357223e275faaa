acc=0.91234;
disp(['Accuracy = ',num2str(acc*100),'%'])
fprintf('done %d%%\n',100);
disp(strcat('a=',num2str(1),', b=',num2str([1 2])))
s=sprintf('%5.2f',acc);disp([s,' ',s(end:-1:1)])
