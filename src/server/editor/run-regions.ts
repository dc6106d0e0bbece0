import { coincide, encloses, unionOf } from "../../core/describe/gui/boxes.ts";
import type { GuiEvidence, ScreenEvidence, ScreenLine } from "../../core/describe/gui/evidence.ts";
import type { Box } from "../../core/log/geometry.ts";
import type { Region } from "../../formats/scenario.ts";
import { isOnScreen } from "../../formats/scenario-checks.ts";

const rounded = ([x, y, width, height]: Box): Box => [
  Math.round(x),
  Math.round(y),
  Math.round(width),
  Math.round(height),
];

/** The passages that a run knew exactly. What OCR read is left for OCR to read again, so that it stays inexact. */
export function textRegions(screen: ScreenEvidence): Region[] {
  const passages = new Map<number | ScreenLine, ScreenLine[]>();
  for (const line of screen.lines) {
    if (!line.box || !isOnScreen(rounded(line.box), screen)) continue;
    if (line.origin === "ocr" && !line.untrusted && !line.object) continue;
    const key = line.block ?? line;
    passages.set(key, [...(passages.get(key) ?? []), line]);
  }
  return [...passages.values()].map((passage) => ({
    box: rounded(unionOf(passage.flatMap(({ box }) => (box ? [box] : [])))),
    role: "text",
    text: passage.some(({ origin }) => origin === "ocr") ? undefined : passage.map(({ text }) => text).join("\n"),
    untrusted: passage.some(({ untrusted, origin }) => untrusted || origin === "hidden") || undefined,
    object: passage.find(({ object }) => object)?.object,
  }));
}

const UNNAMED_ROLES = ["icon", "blank"];

function controlRegion({ control, action }: GuiEvidence, goto: string | undefined): Region | undefined {
  if (!control?.box || action.type !== "click") return undefined;
  const box = rounded(control.box);
  if (control.origin === "ocr" || UNNAMED_ROLES.includes(control.role)) return goto ? { box, goto } : undefined;
  const label = control.role === "field" ? control.caption : control.text;
  return { box, role: control.role, text: label || control.name, goto };
}

/** Adds the control that a step clicked, in place of the plain text of its label, and the dialog or form round it. */
export function withTarget(regions: Region[], gui: GuiEvidence, goto: string | undefined): Region[] {
  const control = controlRegion(gui, goto);
  if (!control) return regions;
  const label = regions.find((region) => encloses(control.box, region.box) && region.text === control.text);
  const merged = { ...label, ...control, goto: goto ?? label?.goto };
  const result = [...regions.filter((region) => region !== label), merged];

  const { kind, box } = gui.context ?? {};
  if (!box || kind === "page" || gui.control?.origin === "ocr") return result;
  const known = result.some((region) => region.role === kind && coincide(region.box, box));
  return known ? result : [{ box: rounded(box), role: kind }, ...result];
}
