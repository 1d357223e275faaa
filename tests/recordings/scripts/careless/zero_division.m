TP=0;FP=0;FN=2;
pr=TP/(TP+FP);re=TP/(TP+FN);F=2*pr*re/(pr+re);
n=0;k=3;
fprintf('%g %g %g %g %g %g\n',pr,re,F,k/n,-k/n,n^-1);
for i=0:1, fprintf('%g ',1/i); end
x=1e200;fprintf('%g %g\n',x^2,x*x);
