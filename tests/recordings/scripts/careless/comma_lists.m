s=struct('a',{1,2,3});c={4,5};x=[s.a c{:}];m=max(c{:});t={s.a;7 8 9};
[p,q]=s(1:2).a;z=zeros(c{:});i={2,3};z(i{:})=1;[s(1:2).a]=c{:};e={};y=[1 e{:} 2];
disp(mat2str([x m p q size(t) find(z) s.a y]))
