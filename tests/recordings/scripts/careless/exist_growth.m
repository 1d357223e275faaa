for k=1:3
if ~exist('acc','var'),acc=0;end
acc(k)=k;
if exist('once','var')==0,once(2)=k;end
end
disp(mat2str([acc once]))
