names=['setosa    ';'versicolor';'virginica '];
c=[3 1 2];
for i=1:length(c)
 switch c(i)
  case 1,s='A';
  case {2,3},s='B';
 end
 t(i)=s;
 disp([num2str(i),':',deblank(names(c(i),:)),s])
end
disp(t);disp(sum(t=='B'));if s=='B',disp('yes'),end
