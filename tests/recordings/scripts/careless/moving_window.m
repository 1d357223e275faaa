data=(1:12).^1.5;lag=3;
for i=1:length(data)-lag
X(:,i)=data(i:i+lag-1)';Y(i)=data(i+lag);
end
tr=1:round(0.7*size(X,2));te=setdiff(1:size(X,2),tr);
w=Y(tr)/X(:,tr);
fprintf('%.3f ',w*X(:,te)-Y(te),X(end,round(end*0.7)));fprintf('\n')
