"""Writes `lessons/figures/`, for the topics that are named or for all."""

import importlib
import inspect
import io
import sys
from pathlib import Path

from matplotlib.figure import Figure
from PIL import Image

HERE = Path(__file__).parent

for topic in sys.argv[1:] or sorted(path.stem for path in HERE.glob("[!_]*.py")):
    if not (HERE / f"{topic}.py").is_file():
        sys.exit(f"There is no lessons/drawing/{topic}.py, so there is nothing to draw.")
    module = importlib.import_module(f"{__package__}.{topic}")
    for name, draw in inspect.getmembers(module, inspect.isfunction):
        if draw.__module__ == module.__name__ and not name.startswith("_"):
            draw(figure := Figure(figsize=(7, 3.4), layout="constrained"))
            figure.savefig(drawn := io.BytesIO(), dpi=100)
            path = HERE.parent / "figures" / f"{topic}-{name}.png"
            Image.open(drawn).convert("RGB").quantize(128).save(path, optimize=True)
            print(f"Wrote lessons/figures/{path.name}")
