[X,Y] = meshgrid(-2:0.2:2); Z = X.*exp(-X.^2-Y.^2);
subplot(3,4,1), mesh(X,Y,Z), title('Função'), xlabel('x'), ylabel('y'), zlabel('z')
subplot(3,4,2), surf(-2:0.2:2,-2:0.2:2,Z), shading interp, colorbar, view(-30,40)
subplot(3,4,3), [c,h] = contour(X,Y,Z); clabel(c,h)
subplot(3,4,4), contourf(Z,8); axis square
subplot(3,4,5), plot3(X(:),Y(:),Z(:),'.'), grid on, hold on, scatter3(0,0,0.5,80,'r','filled'), text(0,0,0.5,' top')
subplot(3,4,6), imagesc(Z), colormap(jet), c = colorbar; c.Label.String = 'z'; axis square off
subplot(3,4,7), imshow(uint8(255*(Z+0.5))), title('gray')
subplot(3,4,8), imshow(cat(3,Z>0,X>0,Y>0)*1)
subplot(3,4,9), surfc(X,Y,Z); alpha(0.7)
subplot(3,4,10), pcolor(Z); shading flat
subplot(3,4,11), quiver(X(1:3:end,1:3:end),Y(1:3:end,1:3:end),Y(1:3:end,1:3:end),-X(1:3:end,1:3:end)); hold on; fplot(@(t) t^2/2,[-2 2],'r'); axis equal
subplot(3,4,12), bar3([1 2;3 4;2 5])
