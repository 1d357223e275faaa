"""What plotting calls mean, read back as a script would read it."""

import numpy as np
import pytest

from nntoolbox.matlab.scripts import ScriptFailure

# Each line makes something, and then states what must hold.
FACTS = r"""
h = plot([5 6 7]); ok = isequal(get(h,'XData'), 1:3);
h = plot(1:3, [1 2 3; 4 5 6]); ok = numel(h) == 2 && isequal(h(2).YData, 4:6);
h = plot([1 2; 3 4; 5 6]); ok = numel(h) == 2 && isequal(h(2).YData, [2 4 6]);
h = plot(1:3, 2, 'o'); ok = numel(h) == 3;
h = plot([1+2i 3+4i]); ok = isequal(h.XData, [1 3]) && isequal(h.YData, [2 4]);
h = plot([]); ok = isempty(h) || isempty(h.YData);
h = plot(1:2, ': or'); ok = isequal({h.LineStyle, h.Marker, h.Color}, {':', 'o', [1 0 0]});
h = plot(1:2, 'k.-'); ok = isequal({h.LineStyle, h.Marker}, {'-', '.'});
h = plot(1:2, 'k-.'); ok = isequal({h.LineStyle, h.Marker}, {'-.', 'none'});
h = plot(1:2, 'green square'); ok = isequal({h.LineStyle, h.Color}, {'none', [0 1 0]});
h = plot(1:2, 'r', 3:4, 'b', 'linew', 2); ok = isequal(get(h, 'LineWidth'), {2; 2});
h = plot(1:2, 'Color', '#FF0000'); ok = isequal(h.Color, [1 0 0]);
y = 1:3; h = plot(y); y(1) = 9; ok = h.YData(1) == 1;
h = plot(1:3); y = h.YData; y(1) = 9; ok = h.YData(1) == 1;
h = plot(1:3); h.YData(2) = 9; ok = isequal(h.YData, [1 9 3]);
h = plot(1:3); g = h; g.LineWidth = 3; ok = h.LineWidth == 3;
h = zeros(1,2); h(2) = plot(1:3); set(h(2), 'Tag', 'x'); ok = strcmp(get(h(2), 'tag'), 'x');
for k = 1:2, h(k) = plot(1:3); hold on, end, set(h, 'Marker', 'x'); ok = h(1).Marker == 'x';
a = plot(1:2); hold on; b = plot(1:2); ok = ~isequal(a.Color, b.Color) && ishandle(a) && ishold;
a = plot(1:2); title('old'); plot(1:2); ok = ~ishandle(a) && isempty(get(get(gca,'Title'),'String'));
hold; a = ishold; hold; ok = a && ~ishold;
plot([0.3 9.2], [-14 77]); ok = isequal(axis, [0 10 -20 80]);
plot([0.3 9.2], [-14 77]); axis tight; ok = isequal(axis, [0.3 9.2 -14 77]);
plot(1:9); xlim([3 inf]); ok = isequal(xlim, [3 9]);
semilogy([0.5 0 2e-4]); ok = isequal(get(gca, 'YLim'), [1e-4 1]);
plot(0:10, 0:10); ok = isequal(get(gca, 'XTick'), 0:10);
ax = gca; ax.XAxis.Limits = [2 3]; ax.Title.String = 'a'; ok = ax.XLim(1) == 2 && ax.Title.String == 'a';
a = subplot(2,2,1); subplot(222); ok = isequal(a, subplot(2,2,1));
a = subplot(2,2,1); subplot(2,1,1); ok = ~ishandle(a);
a = subplot(121); subplot(122); plot(a, 1:3); title(a, 't'); ok = numel(a.Children) == 1 && isempty(get(gca, 'Children'));
tiledlayout(2,2); nexttile; a = nexttile; ok = isequal(a, subplot(2,2,2));
yyaxis right; ax = gca; ax.YAxis(2).Color = 'g'; ok = isequal(ax.YColor, [0 1 0]);
a = plot(1:2); hold on; b = plot(1:2); uistack(a, 'top'); c = allchild(gca); ok = isequal(c(1), a);
h = scatter(1:3, [1 2 3; 4 5 6]); ok = numel(h) == 2 && isequal(ancestor(h(1), 'figure'), gcf);
bar(categorical({'b', 'a'}), [1 2]); ok = isequal(xticklabels, {'a'; 'b'});
plot(1:3, [3 5 7], 'o'); h = lsline; ok = norm(h.YData - 2 * h.XData - 1) < 1e-9;
h = cdfplot([2 1]); ok = isequal([h.XData; h.YData], [1 1 2; 0 0.5 1]);
h = qqplot(1:5); ok = abs(h(1).XData(1) + 1.28155) < 1e-5;
plotmatrix(magic(3)); ok = numel(get(gcf, 'Children')) == 9;
spy([0 1; 0 0]); h = allchild(gca); ok = h.XData == 2 && h.YData == 1;
h = animatedline; addpoints(h, 1, 2); clearpoints(h); addpoints(h, 3, 4); ok = h.YData == 4;
s = get(plot(1:2, 'LineWidth', 4)); ok = s.LineWidth == 4;
figure(3); figure; figure; close; f = gcf; ok = f.Number == 1 && ishandle(3) && ~ishandle(2);
figure('Name', 'a'); figure; close a; close all force; ok = isempty(findobj('Type', 'figure'));
h = plot(1:2); delete(h); ok = isempty(get(gca, 'Children'));
set(0, 'DefaultLineLineWidth', 2); h = plot(1:2); ok = h.LineWidth == 2;
plot(eye(2)); g = legend('Position', 'Velocity', 'Location', 'NW'); ok = isequal(g.String(:), {'Position'; 'Velocity'});
h = plot(eye(2)); legend(h(2), 'b'); ok = isempty(h(1).DisplayName) && h(2).DisplayName == 'b';
[n, c] = hist([0 1 2 3 4 NaN], 2); ok = isequal(n, [3 2]) && isequal(c, [1 3]) && isempty(get(0, 'Children'));
ok = isequal(hist([1 2 2 9], 1:3), [1 2 1]) && isequal(hist([5 5], 3), [0 2 0]);
[n, c] = hist([1 1; 1 3; 3 3], 2); ok = isequal(n, [2 1; 1 2]) && isequal(c, [1.5; 2.5]);
h = histogram([1 1 2 4]); ok = isequal(h.Values, [2 1 0 1]);
h = histogram([1 1 2 4], [0 2 4], 'Normalization', 'pdf'); ok = isequal(h.Values, [0.25 0.25]);
b = bar([1 2; 3 4], 'stacked'); ok = isequal(b(2).YEndPoints, [3 7]);
boxplot([1:8 100]'); m = findobj('Tag', 'Median'); o = findobj('Tag', 'Outliers'); ok = m.YData(1) == 5 && o.YData == 100;
boxplot([0 40 60 100]'); ok = norm(ylim - [-7 107]) < 1e-9;
semilogy([0 100], [1 1e100]); axis padded; ok = norm([xlim log10(ylim)] - [-7 107 -7 107]) < 1e-9;
surf(eye(3)); view(10, 20); [a, e] = view; ok = a == 10 && e == 20;
colormap(gray(3)); ok = isequal(colormap, [0 0 0; .5 .5 .5; 1 1 1]) && isequal(size(jet(5)), [5 3]);
w = waitbar(0, 'wait'); waitbar(0.5, w); close(w); ok = isempty(get(0, 'Children'));
[m, b, r] = postreg([3 5 7], 1:3); ok = abs(m - 2) < 1e-12 && numel(get(0, 'Children')) == 1;
""".strip().splitlines()  # noqa: E501


@pytest.mark.parametrize("text", FACTS)
def test_facts(script, text, capsys):
    assert np.all(script(text)["ok"])
    assert not capsys.readouterr().err


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("plot(1:3, 1:4)", "same length, but the data are 1x3 and 1x4"),
        ("plot(1:3, 'rq')", "'rq' is neither a line style"),
        ("plot({1, 2})", "must be numbers, not a cell"),
        ("plot(1:3, 'Color', [255 0 0])", "is not a colour"),
        ("plot(1:3, 'LineWidth', 'thick')", "must be one number"),
        ("axis([1 0 0 1])", "two increasing numbers"),
        ("subplot(2, 2, 5)", "no place"),
        ("figure(0.5)", "whole number"),
        ("surf(1:3, 1:2, ones(3, 2))", "do not fit Z"),
        ("h = plot(1); clf; set(h, 'Color', 'r')", "deleted"),
        ("get(gca, 'XLimit')", "Did you mean 'xlim'"),
        ("ginput(1)", "ginput is not supported"),
        ("plot(1); saveas(gcf, 'a.xyz')", "format 'xyz' is not supported"),
        ("hold of", "hold on or hold off"),
    ],
)
def test_mistakes_are_reported_at_the_call(script, text, cause):
    with pytest.raises(ScriptFailure, match=cause):
        script(text)


def test_a_property_that_is_not_drawn_is_named(script, capsys):
    script("plot(1:3, 'LineWidht', 2)")
    assert "'LineWidht' is not supported, so not drawn. Did you mean" in capsys.readouterr().err
