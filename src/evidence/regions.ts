import { clipped, encloses, heightOf, scaled, widthOf } from "../core/describe/gui/boxes.ts";
import type { Region } from "../formats/scenario.ts";
import { type Block, inReadingOrder } from "./layout/blocks.ts";
import { dialogsOf } from "./layout/dialog.ts";
import type { Element } from "./layout/elements.ts";
import type { Layout } from "./layout/layout.ts";
import { joinWords } from "./layout/lines.ts";
import { terminalOf } from "./layout/terminal.ts";

const FRAMED_ROLES = new Set(["button", "field", "checkbox"]);
const LOOSE_ROLES = new Set(["link", "menuitem", "menu"]);

function controlRegion({ box, role, text, caption }: Element): Region {
  if (role === "field") return { box, role, ...(caption && { text: caption }) };
  // As a region's role, "menu" would be the whole of one.
  return { box, role: role === "menu" ? "link" : role, text };
}

/** A block of short labels is a list of controls. Any other is one passage. */
function blockRegions({ box, lines }: Block, framed: Element[], loose: Element[]): Region[] {
  const free = lines.filter((line) => !framed.some((control) => encloses(control.box, line.box)));
  const labels = loose.filter((label) =>
    free.some((line) => encloses(line.box, label.box) || encloses(label.box, line.box)),
  );
  return labels.length >= free.length ? labels.map(controlRegion) : [{ box, role: "text", text: joinWords(free) }];
}

function contextRegions(layout: Layout): Region[] {
  const terminal = terminalOf(layout);
  const dialogs = dialogsOf(layout).filter(({ box }) => encloses(layout.screen, box));
  return [
    ...dialogs.map(({ box }) => ({ box, role: "dialog" })),
    ...(terminal ? [{ box: terminal.box, role: "terminal" }] : []),
  ];
}

/** Regions for an author to correct, in image pixels: dialogs and terminals, then controls and passages. */
export function regionsOf(layout: Layout): Region[] {
  const { elements, blocks, scale } = layout;
  const framed = elements.filter(({ role, text, caption }) => FRAMED_ROLES.has(role) && (text || caption));
  const loose = elements.filter(({ role }) => LOOSE_ROLES.has(role));
  const contents = [...framed.map(controlRegion), ...blocks.flatMap((block) => blockRegions(block, framed, loose))];
  const picture = scaled(layout.screen, scale);
  return [...contextRegions(layout), ...inReadingOrder(contents)].map((region) => ({
    ...region,
    box: clipped(scaled(region.box, scale), widthOf(picture), heightOf(picture)),
  }));
}
