% Appendix 2 of the thesis. The copy breaks off after mc; the rest follows appendix 1.
p=[-1 -1 2 2;0 5 0 5];
t=[-1 -1 1 1];
net=newff(minmax(p),[3,1],{'tansig','purelin'},'traingdm');
net.trainParam.show=50;
net.trainParam.Ir=0.05;
net.trainParam.mc=0.9;
net.trainParam.epochs=300;
net.trainParam.goal=1e-5;
[net,tr]=train(net,p,t);
a=sim(net,p);
