"""A matplotlib figure as a notebook output: a sharp PNG that says what it shows."""

import base64
import html
import io
from typing import Any

from matplotlib.figure import Figure
from PIL import Image

PIXELS_PER_INCH = 90
DENSITY = 2  # image pixels to one CSS pixel


def bundle(
    figure: Figure, description: str, fitted: bool = False
) -> tuple[dict[str, str], dict[str, Any]]:
    """The output's data and its metadata. `fitted` cuts or widens the image to what is drawn."""
    buffer = io.BytesIO()
    figure.savefig(
        buffer, format="png", dpi=PIXELS_PER_INCH * DENSITY, bbox_inches="tight" if fitted else None
    )
    png = base64.b64encode(buffer.getvalue()).decode()
    width = Image.open(buffer).width // DENSITY
    # JupyterLab ignores the alt text in a PNG's metadata, so the image also goes as HTML.
    tag = (
        f'<img src="data:image/png;base64,{png}" alt="{html.escape(description)}" '
        f'width="{width}" style="max-width: 100%">'
    )
    data = {"image/png": png, "text/html": tag, "text/plain": description}
    return data, {"image/png": {"alt": description, "width": width}}
