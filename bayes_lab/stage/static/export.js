// Draws the figures that Python laid out for export, and carries them to a file, the clipboard or back.

import { blobOf, handlers, runJob, save } from "./jobs.js";
import { plotly } from "./plot.js";

// Python's part of a long job fills the progress bar up to the first, and from the second.
const SHARE = [0.2, 0.8];
// A 3-D plot inside an SVG or a PDF: Full HD on a slide, and 384 dpi in a column.
const BITMAP_SCALE = 1.5;
const UNASSIGNED = ["\u0378", "\u{10fffd}"];

/** By stage, while the clipboard waits for a picture. */
const deliveries = new WeakMap();

/** Those that measure exactly as a character that no font has. */
function missing(characters, font) {
  const pen = document.createElement("canvas").getContext("2d");
  pen.font = `100px ${font}`;
  const shape = (character) => {
    const box = pen.measureText(character);
    return String([box.width, box.actualBoundingBoxLeft, box.actualBoundingBoxRight, box.actualBoundingBoxAscent]);
  };
  const boxes = UNASSIGNED.map(shape);
  return [...characters].filter((character) => boxes.includes(shape(character)));
}

/** Notes on each text where its characters fell, for the PDF converter. */
function measured(svg) {
  const root = document.adoptNode(new DOMParser().parseFromString(svg, "image/svg+xml").documentElement);
  root.style.cssText = "position: fixed; visibility: hidden; text-rendering: geometricPrecision";
  document.body.append(root);
  for (const text of root.querySelectorAll("text")) {
    const place = (_, k) => [text.getExtentOfChar(k).x, text.getStartPositionOfChar(k).y];
    text.dataset.places = JSON.stringify(Array.from({ length: text.getNumberOfChars() }, place));
  }
  root.remove();
  root.removeAttribute("style");
  return new XMLSerializer().serializeToString(root);
}

async function drawn(figure, { format, scale }) {
  const { width, height } = figure.layout;
  const config = { plotGlPixelRatio: format === "svg" ? BITMAP_SCALE : scale };
  const image = await (await plotly).toImage({ ...figure, config }, { format, width, height, scale, imageDataOnly: true });
  return format === "svg" ? new Blob([measured(image)]) : blobOf(image, "image/png");
}

async function Sketches(stage, message) {
  const { figures, then } = message;
  const lacking = missing(message.characters, message.font).slice(0, 20).join("");
  if (lacking) return runJob(stage, { op: "ReportMissingFont", characters: lacking });
  const { signal } = stage;
  const pictures = [];
  for (const figure of figures) {
    if (signal.aborted) return false;
    pictures.push(await drawn(figure, message));
    if (figures.length > 1) stage.showProgress(SHARE[0] + ((SHARE[1] - SHARE[0]) * pictures.length) / figures.length);
    // Lets the bar be painted.
    await new Promise((resolve) => setTimeout(resolve));
  }
  if (then) return runJob(stage, { ...then, value: pictures.map(({ size }) => size) }, new Blob(pictures));
  return (deliveries.get(stage) ?? save)(message.name, pictures[0]);
}

/** Safari takes a picture only if it is promised during the click. Over plain HTTP it is saved instead. */
async function copyFigure(stage, { dataset }) {
  let kept;
  let resolve;
  const picture = new Promise((fulfil) => (resolve = fulfil));
  const copied = navigator.clipboard?.write([new ClipboardItem({ "image/png": picture })]).then(
    () => true,
    () => false,
  );
  deliveries.set(stage, (name, blob) => {
    kept = [name, blob];
    resolve(blob);
  });
  await runJob(stage, JSON.parse(dataset.job));
  deliveries.delete(stage);
  if (!kept) return resolve(null);
  if (await copied) return stage.notify(dataset.done, { brief: true });
  save(...kept);
  return stage.notify(dataset.saved);
}

Object.assign(handlers, { Sketches });

export const commands = { copyFigure };
