import { heightOf, widthOf } from "../../core/describe/gui/boxes.ts";
import { patchesOf } from "./patches.ts";
import { edgesOf, type Raster } from "./raster.ts";

/** The least step at the edge of a letter. An enlarged picture has soft edges, and shows only specks at the first. */
const LETTER_CONTRAST = { sharp: 40, soft: 20, dim: 6 };
const NARROWEST_ENLARGED = 2000;
/** Wide enough to join the letters of a word at any density. */
const LETTER_GAP = 8;
const TALLEST_WORD = 90;
const FEWEST_WORDS = 3;
const FEWEST_LETTERS = 6;
/** A word is taller than its usual letter, by its stems and tails. */
const WORD_TO_LETTER = 1.3;
const SAMPLED_ROWS = 3000;

/**
 * Each density with the least height of a word, and the least width of a picture, at which it is believed. Erring low is
 * the safe side: text that is enlarged too much still reads, and text that is shrunk may not.
 */
const DENSITIES = [
  { scale: 4, wordHeight: 52, width: 1280 },
  { scale: 3, wordHeight: 32, width: 960 },
  { scale: 2, wordHeight: 21, width: 640 },
  { scale: 1.5, wordHeight: 18, width: 1500 },
];

/** Image pixels to a CSS pixel, judged from the size of the words, for a screenshot that does not say. */
export function estimateScale({ data, width, height }: Raster): number {
  const edges = edgesOf({ data, width, height: Math.min(height, SAMPLED_ROWS) });
  const sharp = wordHeights(edges, width, LETTER_CONTRAST.sharp);
  const soft = width >= NARROWEST_ENLARGED ? wordHeights(edges, width, LETTER_CONTRAST.soft) : [];
  const usual = usualOf(soft.length > sharp.length ? soft : sharp) || heightByLetters(edges, width);
  return DENSITIES.find((density) => usual >= density.wordHeight && width >= density.width)?.scale ?? 1;
}

const usualOf = (heights: number[]): number =>
  heights.length < FEWEST_WORDS ? 0 : (heights[heights.length >> 1] ?? 0);

/** A terminal may show one dim prompt and nothing else, in letters too far apart to join into words. */
function heightByLetters(edges: Uint8Array, width: number): number {
  const usualAt = (contrast: number): number => {
    const heights = patchesOf(smeared(edges, contrast, 2), width, 5)
      .filter(({ box }) => heightOf(box) <= TALLEST_WORD && widthOf(box) <= 1.2 * heightOf(box))
      .map(({ box }) => heightOf(box));
    return heights.length < FEWEST_LETTERS ? 0 : usualOf(heights.sort((a, b) => a - b));
  };
  // Too high a contrast breaks a letter into specks, and too low a one joins it to the noise around it.
  return WORD_TO_LETTER * Math.max(usualAt(LETTER_CONTRAST.soft), usualAt(LETTER_CONTRAST.dim));
}

const wordHeights = (edges: Uint8Array, width: number, contrast: number): number[] =>
  patchesOf(smeared(edges, contrast), width, 7)
    .filter(({ box, fill }) => heightOf(box) <= TALLEST_WORD && widthOf(box) >= 2.5 * heightOf(box) && fill > 0.5)
    .map(({ box }) => heightOf(box))
    .sort((a, b) => a - b);

function smeared(edges: Uint8Array, contrast: number, gap = LETTER_GAP): Uint8Array {
  const mask = new Uint8Array(edges.length);
  for (let at = 0, reach = 0; at < edges.length; at++) {
    reach = (edges[at] ?? 0) >= contrast ? gap : reach - 1;
    if (reach > 0) mask[at] = 1;
  }
  return mask;
}
