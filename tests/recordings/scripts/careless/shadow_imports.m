abs_=1;copy=2;array=3;show=4;span=5;edit=6;ws=7;matlab=8;handle=9;power=10;times=2;horzcat_=1;
x=[copy array;show span]^times;y=x.^power;size=[edit ws matlab handle];
disp(mat2str([x(1,:) size(end) numel(y) size(round(end/2))]))
