"""Film the kernel playground in JupyterLab, for the top of the README.

python tools/animation.py
"""

import io
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw, ImageOps
from playwright.sync_api import Locator

from svmkit import explore
from tools.lab import Lab, next_frame, open_lab, pixel

TARGET = Path(__file__).parents[1] / "docs" / "images" / "playground.gif"
POINTER = np.array([(0, 0), (0, 17), (4, 13), (7, 20), (10, 19), (7, 12), (12, 12)])
MILLISECONDS = 80  # a frame
BORDER, HELP_HEIGHT = 10, 38  # pixels
CELL = """
import numpy as np
from svmkit import explore

def gaussian_kernel(A, B, sigma):
    return np.exp(-((A[:, None] - B) ** 2).sum(axis=2) / (2 * sigma**2))

explore.kernel_playground(gaussian_kernel=gaussian_kernel)"""

Spot = tuple[float, float]


class Film:
    def __init__(self, lab: Lab, root: Locator) -> None:
        self._page, self._root = lab.page, root
        box = root.bounding_box()
        assert box, "the explorer is not on the page"
        self._corner = np.array([box["x"], box["y"]])
        self._size = np.array([box["width"], box["height"] - HELP_HEIGHT])
        self._pointer = self._corner + self._size / 2
        self._frames: list[Image.Image] = []
        self._durations: list[int] = []

    def shoot(self, milliseconds: int = MILLISECONDS) -> None:
        (x, y), (width, height) = self._corner, self._size
        shot = self._page.screenshot(clip={"x": x, "y": y, "width": width, "height": height})
        frame = Image.open(io.BytesIO(shot)).convert("RGB")
        outline = (POINTER + self._pointer - self._corner).ravel().tolist()
        ImageDraw.Draw(frame).polygon(outline, fill="black", outline="white")
        self._frames.append(ImageOps.expand(frame, BORDER, "white"))
        self._durations.append(milliseconds)

    def glide(self, to: Spot, frames: int = 5) -> None:
        for spot in np.linspace(self._pointer, to, frames + 1)[1:]:
            self._pointer = spot
            self.shoot()

    def drag(self, start: Spot, *stops: Spot, frames: int) -> None:
        self.glide(start)
        self._page.mouse.move(*start)
        self._page.mouse.down()
        for stop in stops:
            for spot in np.linspace(self._pointer, stop, frames + 1)[1:]:
                self._pointer = spot
                with next_frame(self._root):
                    self._page.mouse.move(*spot)
                self.shoot()
            self.shoot(600)
        self._page.mouse.up()

    def save(self, path: Path) -> None:
        # One palette for all frames, so that each stores only the pixels that changed.
        strip = Image.fromarray(np.vstack([np.asarray(frame) for frame in self._frames]))
        strip = strip.quantize(255, Image.Quantize.MAXCOVERAGE, kmeans=1)
        width, height = self._frames[0].size
        tops = range(0, strip.height, height)
        first, *rest = (strip.crop((0, top, width, top + height)) for top in tops)
        first.save(path, save_all=True, append_images=rest, duration=self._durations, loop=0)


def main() -> None:
    twin = explore.kernel_playground()
    X, y = twin.points.arrays()
    traveller = X[y < 0][np.linalg.norm(X[y < 0] - [-0.8, 0.2], axis=1).argmin()]
    with open_lab([CELL]) as lab:
        root = lab.explorer(0)
        lab.page.wait_for_timeout(1000)  # for the notebook to stop scrolling
        start, stop = (
            pixel(root.locator("canvas"), twin.scene.panels[0], *spot)
            for spot in (traveller, (-1.7, 1.7))
        )
        knob = root.locator(".noUi-handle").nth(1).bounding_box()
        assert knob, "the slider for σ is not on the page"
        x, level = knob["x"] + knob["width"] / 2, knob["y"] + knob["height"] / 2

        film = Film(lab, root)
        film.shoot(700)
        film.drag(start, stop, frames=16)
        film.drag((x, level), (x - 36, level), (x + 42, level), frames=14)
    film.save(TARGET)
    print(f"Wrote {TARGET} ({TARGET.stat().st_size / 1e6:.2f} MB).")


if __name__ == "__main__":
    main()
