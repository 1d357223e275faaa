v = sin((1:200).^2) + cos(1:200);
figure('Name','charts','NumberTitle','off','Color',[1 1 1],'Position',[100 100 1100 750]);
subplot(3,4,1); b = bar([1 2 3; 3 2 1]); b(2).FaceColor = 'g'; legend({'a','b','c'}); set(gca,'XTickLabel',['ab';'cd'])
text(b(1).XEndPoints, b(1).YEndPoints, num2str([1;3]), 'HorizontalAlignment','center','VerticalAlignment','bottom')
subplot(3,4,2); barh([1 -2; 3 2; 1 1],'stacked'); set(gca,'yticklabel',{'温','湿','光'})
subplot(3,4,3); bar([1e-3 1e-5 0.1],0.4,'r'); set(gca,'XTickLabel','lm|gd|rp','YScale','log')
subplot(3,4,4); hist(v,15); h = findobj(gca,'Type','patch'); set(h,'FaceColor','r','EdgeColor','w')
subplot(3,4,5); histogram(v); hold on; histogram(v/2,8,'FaceColor','k');
subplot(3,4,6); pie([1 2 3],[0 1 0],{'a','b','c'}); title('pie')
subplot(3,4,7); boxplot([v' [9 v(2:end)]'],'Labels',{'x_1','x_2'})
subplot(3,4,8); area([1 2;2 1;3 3]); hold on; fill([1 2 2],[5 5 7],'m','FaceAlpha',0.3); rectangle('Position',[2.2 6 .6 1],'Curvature',[1 1])
subplot(3,4,9); gscatter(v(1:30),v(31:60),mod(1:30,3),'rgb','o+s')
subplot(3,4,10); cm = confusionchart([1 1 2 2 3 3 3],[1 2 2 2 3 3 1]); cm.Title = '混淆矩阵'; cm.RowSummary = 'row-normalized';
subplot(3,4,11); heatmap({'a','b'},{'c','d'},[1 2;3 4.5]); title('heat')
subplot(3,4,12); histfit(v); annotation('textbox',[.8 .2 .1 .1],'String','note'); annotation('arrow',[.8 .85],[.1 .2]);
