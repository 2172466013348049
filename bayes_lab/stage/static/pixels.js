// The one transform between an axes' data and its plot's pixels.

export function toPixel({ box: [left, top, width, height], xlim, ylim }, [x, y]) {
  return [
    left + ((x - xlim[0]) / (xlim[1] - xlim[0])) * width,
    top + ((ylim[1] - y) / (ylim[1] - ylim[0])) * height,
  ];
}

export function toData({ box: [left, top, width, height], xlim, ylim }, [x, y]) {
  return [
    xlim[0] + ((x - left) / width) * (xlim[1] - xlim[0]),
    ylim[1] - ((y - top) / height) * (ylim[1] - ylim[0]),
  ];
}

export function clamp({ box: [left, top, width, height] }, [x, y]) {
  return [Math.min(Math.max(x, left), left + width), Math.min(Math.max(y, top), top + height)];
}

export const distance = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);

export const inside = (axes, pixel) => distance(clamp(axes, pixel), pixel) < 2;

export function pointerIn(element, event) {
  const { left, top } = element.getBoundingClientRect();
  return [event.clientX - left, event.clientY - top];
}
