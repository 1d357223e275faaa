% Not in the thesis: its problem with momentum and an adaptive rate together.
p=[-1 -1 2 2;0 5 0 5];
t=[-1 -1 1 1];
net=newff(minmax(p),[3,1],{'tansig','purelin'},'traingdx');
net.trainParam.show=50;
net.trainParam.lr=0.05;
net.trainParam.mc=0.9;
net.trainParam.epochs=300;
net.trainParam.goal=1e-5;
[net,tr]=train(net,p,t);
a=sim(net,p);
