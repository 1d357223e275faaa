"""Redraw the four training curves of the thesis "BP算法的改进及其应用" for the README.

The traingda and trainrp listings are reconstructions: the thesis's first appendix with only the
trainer's name changed. Usage: python draw_thesis_curves.py [picture.png]
"""

import io
import sys
from pathlib import Path

import matplotlib.pyplot as plt
from PIL import Image

from nntoolbox import minmax, newff, plotperf, train

# The figures show the 2nd, 4th, 5th and 6th networks that their author made after starting MATLAB.
TRAINERS = [None, "traingd", None, "traingdm", "traingda", "trainrp"]
README_PICTURE = Path(__file__).resolve().parent.parent / "docs" / "images" / "thesis-curves.png"

p = [[-1, -1, 2, 2], [0, 5, 0, 5]]
t = [-1, -1, 1, 1]
figure, panels = plt.subplots(2, 2, figsize=(9, 6), layout="constrained")
free_panels = iter(panels.flat)
for trainer in TRAINERS:
    net = newff(minmax(p), [3, 1], ["tansig", "purelin"], trainer)
    if trainer is not None:
        net.trainParam.show = float("nan")
        net.trainParam.epochs = 300
        net.trainParam.goal = 1e-5
        net, tr = train(net, p, t)
        ax = next(free_panels)
        plotperf(tr, 1e-5, ax=ax)
        ax.text(0.97, 0.9, trainer, transform=ax.transAxes, ha="right", size=13, weight="bold")
        print(f"{trainer}: {ax.get_title()}, {ax.get_xlabel()}")

full_color = io.BytesIO()
figure.savefig(full_color, dpi=100)
picture = Image.open(full_color).convert("RGB").quantize(32, Image.Quantize.FASTOCTREE)
picture.save(sys.argv[1] if len(sys.argv) > 1 else README_PICTURE, optimize=True)
