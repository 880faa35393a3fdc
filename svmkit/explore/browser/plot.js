// One panel of a scene on one canvas: title, grid, ticks and marks.
import { FONT, paintMark, sharpContext } from "./marks.js";

const MARGIN = { left: 50, right: 12, top: 24, bottom: 42 };
const TALLEST = 300;
const SHORTEST = 150;

// The height of the plots: side by side if they fit in `width`, otherwise free to wrap.
export function plotHeight(panels, width) {
  const margins = MARGIN.left + MARGIN.right;
  const shapes = panels.map((panel) => panel.shape);
  const inOneRow = (width - margins * panels.length) / shapes.reduce((a, b) => a + b);
  const alone = Math.max(80, (width - margins) / Math.max(...shapes));
  return Math.floor(Math.min(TALLEST, inOneRow >= SHORTEST ? inOneRow : Math.min(alone, 260)));
}

export class Plot {
  canvas = document.createElement("canvas");

  toPixels = ([x, y]) => [
    MARGIN.left + this.width * share(this.panel.x, x),
    MARGIN.top + this.height * (1 - share(this.panel.y, y)),
  ];

  toData([left, top]) {
    const { x, y } = this.panel;
    return [
      x.low + ((x.high - x.low) * (left - MARGIN.left)) / this.width,
      y.high - ((y.high - y.low) * (top - MARGIN.top)) / this.height,
    ];
  }

  contains([x, y]) {
    return [share(this.panel.x, x), share(this.panel.y, y)].every((s) => s >= 0 && s <= 1);
  }

  paint(panel, height, palette, extraMarks) {
    Object.assign(this, { panel, height, width: Math.floor(height * panel.shape) });
    const context = sharpContext(
      this.canvas,
      MARGIN.left + this.width + MARGIN.right,
      MARGIN.top + this.height + MARGIN.bottom,
    );
    const box = new Path2D();
    box.rect(MARGIN.left, MARGIN.top, this.width, this.height);

    context.save();
    context.clip(box);
    for (const mark of [this.#grid(), ...panel.marks, ...extraMarks]) {
      paintMark(context, mark, this.toPixels, palette);
    }
    context.restore();
    context.strokeStyle = palette.muted;
    if (panel.framed) context.stroke(box);
    this.#label(context, palette);
  }

  #grid() {
    const { x, y } = this.panel;
    const paths = [
      ...x.ticks.map(([at]) => [[at, y.low], [at, y.high]]),
      ...y.ticks.map(([at]) => [[x.low, at], [x.high, at]]),
    ];
    return { kind: "Lines", paths, colour: "grid", width: 1 };
  }

  #label(context, palette) {
    const { title, x, y } = this.panel;
    const bottom = MARGIN.top + this.height;
    const middle = MARGIN.left + this.width / 2;
    context.textBaseline = "middle";
    context.fillStyle = palette.muted;
    context.font = `11px ${FONT}`;
    context.textAlign = "right";
    for (const [at, text] of y.ticks) {
      context.fillText(text, MARGIN.left - 5, this.toPixels([0, at])[1]);
    }
    context.textAlign = "center";
    for (const [at, text] of x.ticks) {
      context.fillText(text, this.toPixels([at, 0])[0], bottom + 12);
    }

    context.fillStyle = palette.ink;
    context.font = `600 13px ${FONT}`;
    context.fillText(title, middle, 11, this.width + 2 * MARGIN.right);
    context.font = `13px ${FONT}`;
    context.fillText(x.label, middle, bottom + 29);
    context.translate(9, MARGIN.top + this.height / 2);
    context.rotate(-Math.PI / 2);
    context.fillText(y.label, 0, 0);
  }
}

const share = (axis, value) => (value - axis.low) / (axis.high - axis.low);
