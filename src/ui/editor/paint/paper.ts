import type { Box } from "../../../core/log/geometry.ts";

const SAMPLES = 24;
const INKS = { onLight: "#1c1e24", onDark: "#eceef2" };

export function penOf(canvas: HTMLCanvasElement): CanvasRenderingContext2D {
  const pen = canvas.getContext("2d", { willReadFrequently: true });
  if (!pen) throw new Error("This browser cannot paint an image of that size. Crop the screenshot.");
  return pen;
}

/** The commonest colour of a part of the page, and an ink that reads on it. */
export function paperUnder(page: CanvasImageSource, box: Box): { paper: string; ink: string } {
  const pen = penOf(Object.assign(document.createElement("canvas"), { width: SAMPLES, height: SAMPLES }));
  // Smoothing would mix the letters into the paper.
  pen.imageSmoothingEnabled = false;
  pen.drawImage(page, ...box, 0, 0, SAMPLES, SAMPLES);
  const pixels = new DataView(pen.getImageData(0, 0, SAMPLES, SAMPLES).data.buffer);
  const counts = new Map<number, number>();
  let commonest = 0;
  for (let at = 0; at < pixels.byteLength; at += 4) {
    const colour = pixels.getUint32(at) >>> 8;
    counts.set(colour, (counts.get(colour) ?? 0) + 1);
    if ((counts.get(colour) ?? 0) > (counts.get(commonest) ?? 0)) commonest = colour;
  }
  const [red, green, blue] = [commonest >> 16, (commonest >> 8) & 255, commonest & 255];
  const isLight = 0.3 * red + 0.59 * green + 0.11 * blue > 128;
  return { paper: `rgb(${red} ${green} ${blue})`, ink: isLight ? INKS.onLight : INKS.onDark };
}
