for k = uint8(100):50:200
    fprintf('%s %d %d %d\n', class(k), k + 100, k / 40, -k);
    if ~(k == 150) && k > 120, disp('last'); end
end
labels = uint8([1 3 2]);
for c = 1:max(labels)
    count(c) = sum(labels == c) / 2;
    half = c / 2;
    fprintf('%g %g\n', count(c), half);
end
for s = single(0):0.5:1, disp(class(s)); end
I = zeros(2, 2, 'uint8'); J = I;
I(1, 1) = 255; I(1, 2) = 256; I(2, 1) = -1; I(2, 2) = 2.5; I(3, 1) = I(1, 1); I(:, 3) = 7;
K = int8([0 0 0]); K(1) = -128; K(2) = 128; K(3) = I(1); K(5) = NaN;
fprintf('%d ', I, J, K, I(1, 1) + I(2, 2)); disp(class(I(2)));
fprintf('%d ', - -1, -(-labels), - - -2); disp(class(K(1:2)));
