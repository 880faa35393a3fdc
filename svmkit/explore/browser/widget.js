// The anywidget entry point: paints each scene that the kernel sends.
import { Editor } from "./editing.js";
import { listen } from "./gestures.js";
import { Plot, plotHeight } from "./plot.js";
import { Words, element } from "./words.js";

function render({ model, el }) {
  const editor = new Editor(model);
  const words = new Words();
  const plotRow = element("div", "svmkit-plots");
  const plots = [];
  let scene = JSON.parse(model.get("scene"));
  el.classList.add("svmkit-canvas");
  el.append(element("div", "svmkit-scene", plotRow, words.root), words.help);

  function addPlot() {
    const plot = new Plot();
    listen(plot, editor, model);
    plotRow.append(plot.canvas);
    return plot;
  }

  function paint() {
    const palette = model.get("palettes")[hasLightText(el) ? "dark" : "light"];
    const height = plotHeight(scene.panels, el.clientWidth || 800);
    scene.panels.forEach((panel, n) => {
      plots[n] ??= addPlot();
      plots[n].paint(panel, height, palette, panel.editable ? selection(editor) : []);
      describe(plots[n].canvas, panel);
    });
    for (const name of ["green", "positive", "muted"]) {
      el.style.setProperty(`--svmkit-${name}`, palette[name]);
    }
    words.write(scene, palette);
    el.closest(".svmkit-explorer")?.setAttribute("data-frame", scene.frame);
  }

  function receive() {
    scene = JSON.parse(model.get("scene"));
    paint();
  }

  model.on("change:scene", receive);
  paint();
  // Painting resizes the element, so wait a frame or the observer would report a loop.
  const repaintSoon = () => requestAnimationFrame(paint);
  const resizes = new ResizeObserver(repaintSoon);
  resizes.observe(el);
  const themes = new MutationObserver(repaintSoon);
  themes.observe(document.body, { attributeFilter: ["data-jp-theme-name", "class"] });
  return () => {
    model.off("change:scene", receive);
    resizes.disconnect();
    themes.disconnect();
  };
}

// The editor's text colour tells its theme, whichever editor it is.
function hasLightText(el) {
  const [red, green, blue] = getComputedStyle(el).color.match(/[\d.]+/g) ?? [0, 0, 0];
  return Number(red) + Number(green) + Number(blue) > 384;
}

function selection({ rows, selected }) {
  if (selected === null) return [];
  const halo = { kind: "Dots", at: [rows[selected]], colour: "gold", radius: 14 };
  return [{ ...halo, marker: "circle", opacity: 0.25 }, { ...halo, marker: "ring" }];
}

function describe(canvas, { title, x, y, editable, grips }) {
  const axes = x.label && `: ${y.label} against ${x.label}`;
  canvas.setAttribute("role", editable ? "application" : "img");
  canvas.setAttribute("aria-label", title + axes);
  if (editable) canvas.tabIndex = 0;
  canvas.style.touchAction = editable || grips.length ? "none" : "";
}

export default { render };
