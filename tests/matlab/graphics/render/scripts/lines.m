x = 0:0.25:6; y = sin(x);
figure(1); clf;
subplot(331), plot(x,y,'b-*',x,cos(x),': or','LineWidth',1), legend('实测','Прогноз','fontsize',8), grid
title(['\alpha = ' num2str(0.5) ', x^2 + y_{max} costs $5']); xlabel('用水量 (m^3)'); ylabel({'two','lines'})
subplot(3,3,2); semilogy(exp(-x),'sq-','markerfacecolor','y'); grid on; grid minor; xlim([1 inf])
subplot 333; stem(y(1:8),'fill','--r'), hold on, stairs(y(1:8)/2), axis([0 9 -.2 1.2]); text(2,1.1,'\leftarrow 25\circC')
subplot(3,3,4); errorbar((1:4)',[1 2 3 2; 2 3 4 3]',0.3*ones(4,2),'-s'); set(gca,'XTick',1:4,'XTickLabel',{'甲','乙','\beta','d_1'})
subplot(3,3,5); scatter(x,y,25,y,'filled'); colorbar; hold on; scatter(x,-y,'r','x'); lsline; yline(0.5,'--k','limit'); xline(3);
subplot(3,3,6); [ax,h1,h2] = plotyy(x,y,x,exp(x),'plot','semilogy'); set(get(ax(2),'Ylabel'),'String','right'); set(h2,'LineStyle','--'); legend([h1;h2],'a','b',2)
subplot(3,3,7:8); yyaxis left; bar(1:3); ylabel('L'); yyaxis right; plot([5 1 3],'-o'); ylabel('R'); title('both'); legend('bars','line','Location','NorthEastOutside')
subplot(3,3,9); polar(x,abs(y));
sgtitle('Lines');
