for k=1:6
if mod(k,2),odd(ceil(k/2),:)=[k k];else even{k/2}=k;end
end
if k>3,m=zeros(1,2);end
m(3)=1;disp(mat2str([odd(:)' even{:} m]))
