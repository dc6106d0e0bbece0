import { areaOf, coincide, encloses } from "../../core/describe/gui/boxes.ts";
import { isField } from "../../core/describe/gui/field-words.ts";
import { readsWithin, wordCount } from "../../core/describe/gui/wording.ts";
import { type Box, centreOf, contains, type Point } from "../../core/log/geometry.ts";
import type { Region } from "../../formats/scenario.ts";
import type { Scan } from "../ocr/scan.ts";
import { isControlSized } from "../pixels/surfaces.ts";
import { type Block, blocksOf } from "./blocks.ts";
import { type Element, elementsOf } from "./elements.ts";
import { withCaptions } from "./fields.ts";
import { joinWords, type Line, linesOf } from "./lines.ts";

/** A region as perception may see it: without where it leads. */
export type SeenRegion = Omit<Region, "goto">;

/** What stands where on a screen, in CSS pixels. */
export interface Layout {
  /** Image pixels to a CSS pixel. */
  scale: number;
  screen: Box;
  /** Passages read by OCR, without the text that a region gives exactly. */
  blocks: Block[];
  /** Every line, a region's text included. */
  lines: Line[];
  /** Regions first, since they overrule what was read. */
  elements: Element[];
  /** Surfaces that are large enough to be a window, a dialog or a menu. */
  panels: Box[];
  surfaces: Box[];
  regions: SeenRegion[];
}

export const inLayout = ({ scale }: Layout, { x, y }: Point): Point => ({ x: x / scale, y: y / scale });

const CONTAINER_ROLES = new Set(["dialog", "alertdialog", "popup", "form", "terminal", "menu", "window"]);
const isContainer = ({ role }: { role?: string }): boolean => CONTAINER_ROLES.has(role ?? "");

const SURE = 75;

/** OCR's reading of a region's own text adds only slips. Other words there, such as a field's value, are kept. */
function repeatsRegion(line: Line, regions: SeenRegion[]): boolean {
  const over = regions.filter(({ box, text }) => text && encloses(box, line.box));
  if (over.length === 0) return false;
  const exact = over.map(({ text }) => text).join(" ");
  const repeated = line.words.filter((word) => readsWithin(word.text, exact)).length;
  if (over.some((region) => isField({ role: region.role ?? "" }))) return readsWithin(line.text, exact);
  if (repeated * 2 > line.words.length || readsWithin(line.text, exact)) return true;
  const isLegible = wordCount(line.text) >= 3 && line.words.filter(({ confidence }) => confidence >= SURE).length >= 3;
  return !isLegible && !over.every(isContainer);
}

function elementOf(region: SeenRegion, read: Line[], found: Element[]): Element {
  const { box, text } = region;
  const inside = joinWords(read.filter((line) => contains(box, centreOf(line.box))));
  const twin = found.find((element) => coincide(element.box, box));
  const role = region.role ?? twin?.role ?? (wordCount(text ?? inside) <= 6 ? "button" : "text");
  if (!isField({ role })) return { box, role, text: text ?? inside, origin: text === undefined ? "ocr" : "region" };
  const [, caption = text ?? twin?.caption, given] = /^([^:：]{1,30})[:：]\s*(\S.*)$/s.exec(text ?? "") ?? [];
  return { box, role: "field", caption, text: given ?? inside, origin: given ? "region" : "ocr", given: true };
}

export function layoutOf(scan: Scan, size: { width: number; height: number }, given: SeenRegion[] = []): Layout {
  const { scale, surfaces } = scan;
  const screen: Box = [0, 0, size.width / scale, size.height / scale];
  const regions = given.map((region): SeenRegion => {
    const [x, y, width, height] = region.box;
    return { ...region, box: [x / scale, y / scale, width / scale, height / scale] };
  });
  // Cutting lines at the edges of regions keeps a region's words apart from those beside it.
  const read = linesOf(scan.words, [...surfaces, ...regions.map(({ box }) => box)]);
  const fresh = read.filter((line) => !repeatsRegion(line, regions));
  const exact = regions.flatMap(({ box, text }): Line[] => (text ? [{ text, box, origin: "region", words: [] }] : []));
  const controls = regions.filter((region) => !isContainer(region));
  const found = elementsOf(regions.length ? linesOf(scan.words, surfaces) : read, surfaces, screen);
  const stated = controls.map((region) => elementOf(region, fresh, found));
  const unclaimed = found.filter(({ box }) => !stated.some((region) => overrules(region, box)));
  return {
    scale,
    screen,
    blocks: blocksOf(fresh),
    lines: [...exact, ...fresh],
    elements: withCaptions([...stated, ...unclaimed], surfaces, screen),
    panels: surfaces.filter((box) => !isControlSized(box)),
    surfaces,
    regions,
  };
}

/** A passage may have a button in it that its author did not mark. Any other region replaces what lies under it. */
const overrules = ({ role, box }: Element, found: Box): boolean =>
  coincide(box, found) || (encloses(box, found) && (role !== "text" || areaOf(found) * 3 > areaOf(box)));
