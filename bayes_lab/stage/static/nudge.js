// Moves the SVG elements that Plotly drew for a trace. Plotly's own quickest update revisits every
// attribute of every trace, about a millisecond each, which a drag cannot afford. Plotly redraws on release.

import { toPixel } from "./pixels.js";

// Beyond this, a browser is slow to dash a line, and Plotly's clipping is needed.
const FARTHEST_PX = 1e5;

/** The trace's points within its axes' box, with null for a gap. */
function pixelsOf({ x, y }, axes) {
  const scaled = (value, name) => (axes.log.includes(name) ? Math.log10(value) : value);
  return x.map((_, k) => {
    if (x[k] === null || y[k] === null) return null;
    const [across, down] = toPixel(axes, [scaled(x[k], "x"), scaled(y[k], "y")]);
    return [Math.round((across - axes.box[0]) * 100) / 100, Math.round((down - axes.box[1]) * 100) / 100];
  });
}

function pathOf(pixels, closing) {
  let path = "";
  pixels.forEach((pixel, k) => {
    if (pixel) path += (pixels[k - 1] ? "L" : "M") + pixel + (pixels[k + 1] ? "" : closing);
  });
  return path || "M0,0Z";
}

function movePaths(group, pixels, trace) {
  const [first, ...others] = group.querySelectorAll(trace.fill ? ".js-fill" : ".js-line");
  first?.setAttribute("d", pathOf(pixels, trace.fill ? "Z" : ""));
  for (const path of others) path.setAttribute("d", "");
  return Boolean(first) || !pixels.some(Boolean);
}

function moveMarkers(group, pixels, trace, drawn) {
  const markers = group.querySelectorAll(".point");
  const places = pixels.filter(Boolean);
  const alike = !Object.values(trace.marker).some(Array.isArray);
  if (alike ? places.length > markers.length : !sameGaps(trace, drawn)) return false;
  markers.forEach((marker, k) => marker.setAttribute("transform", places[k] ? `translate(${places[k]})` : "scale(0)"));
  return true;
}

function moveTexts(group, pixels, trace, drawn) {
  if (!sameGaps(trace, drawn) || trace.text.join("\n") !== drawn.text.join("\n")) return false;
  const places = pixels.filter((pixel, k) => pixel && trace.text[k]);
  const texts = group.querySelectorAll(".textpoint text");
  if (texts.length !== places.length) return false;
  texts.forEach((text, k) => {
    for (const line of [text, ...text.querySelectorAll(".line")]) {
      line.setAttribute("x", places[k][0]);
      line.setAttribute("y", places[k][1]);
    }
  });
  return true;
}

const sameGaps = (a, b) => a.x.length === b.x.length && a.x.every((x, k) => (x === null) === (b.x[k] === null));

const MOVERS = { lines: movePaths, markers: moveMarkers, text: moveTexts };

/** `drawn` is the trace as Plotly last drew it. False means that only Plotly can make this change. */
export function nudge(graph, trace, drawn, allAxes) {
  const group = graph.querySelector(`.trace${drawn.uid}`);
  const pixels = pixelsOf(trace, allAxes[Number(trace.xaxis?.slice(1) ?? 1) - 1]);
  const near = pixels.every((pixel) => !pixel || Math.hypot(...pixel) < FARTHEST_PX);
  return Boolean(group && near && MOVERS[trace.mode]?.(group, pixels, trace, drawn));
}
