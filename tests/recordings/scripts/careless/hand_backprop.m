clear all;clc
P=[0 0 1 1;0 1 0 1];T=[0 1 1 0];
W1=[0.5 -0.4;0.3 0.8;-0.7 0.2];B1=[0.1;-0.2;0.3];W2=[0.4 -0.6 0.5];B2=0.1;
lr=0.5;ErrHistory=[];
for i=1:200
    H=1./(1+exp(-(W1*P+repmat(B1,1,4))));
    O=W2*H+repmat(B2,1,4);
    Error=T-O;SSE=sum(sum(Error.^2));
    ErrHistory=[ErrHistory SSE];
    if SSE<1e-3,break,end
    D2=Error;D1=W2'*D2.*H.*(1-H);
    W2=W2+lr/4*D2*H';B2=B2+lr/4*D2*ones(4,1);
    W1=W1+lr*D1*P';B1=B1+lr*D1*ones(4,1);
end
fprintf('%d %.6f %.6f\n',i,ErrHistory(1),ErrHistory(end));
