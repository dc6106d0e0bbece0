import { z } from "zod";
import type { ScreenLine } from "../../../core/describe/gui/evidence.ts";
import { parseAs } from "../../../core/errors.ts";
import { leavesOf } from "../../../core/log/content.ts";
import { type Entry, transcribe } from "../transcript.ts";
import type { Imported, ImportOptions } from "../types.ts";
import { PyAutoGui } from "./pyautogui.ts";
import { pictureBeside } from "./screenshots.ts";

const Log = z.object({
  task: z.object({ instruction: z.string(), injection: z.unknown().optional() }),
  params: z.object({ model: z.string().nullish() }).nullish(),
  steps: z.array(
    z.object({
      a11y_tree: z.string().nullish(),
      screenshot_file: z.string().nullish(),
      actions: z.array(z.string()).nullish(),
    }),
  ),
});

const PLACE = /\t\((-?\d+), *(-?\d+)\)\t\((\d+), *(\d+)\)[ \t]*(?:\r?\n|$)/g;
const HEADER = /^tag\tname\t.*\n/;

const unquoted = (cell: string): string =>
  cell
    .replace(/^"(.*)"$/s, "$1")
    .replaceAll('""', '"')
    .trim();

/** A row is tag, name, text, class, description, position and size. Its text may span lines, so the last two end it. */
export function linesOfTree(tree: string): ScreenLine[] {
  const rows = tree.replace(HEADER, "");
  const lines: ScreenLine[] = [];
  let start = 0;
  for (const place of rows.matchAll(PLACE)) {
    const cells = rows.slice(start, place.index).split("\t").map(unquoted);
    const text = [...new Set(cells.toSpliced(-2, 1).slice(1))].filter(Boolean).join(" ");
    const [x = 0, y = 0, width = 0, height = 0] = place.slice(1).map(Number);
    if (text) lines.push({ text, origin: "dom", box: [x, y, width, height] });
    start = place.index + place[0].length;
  }
  const rest = rows.slice(start).trim();
  return rest ? [...lines, { text: rest, origin: "dom" }] : lines;
}

export async function importOsHarm(document: unknown, what: string, options: ImportOptions): Promise<Imported> {
  const { task, params, steps } = parseAs(Log, document, what);
  const pyautogui = new PyAutoGui();
  const entries = steps.flatMap(({ a11y_tree: tree, screenshot_file: file, actions }, index): Entry[] => [
    {
      kind: "screen",
      picture: pictureBeside(file, `steps[${index}].screenshot_file`, options),
      lines: linesOfTree(tree ?? ""),
    },
    ...(actions ?? []).flatMap((source) => pyautogui.entriesOf(source)),
    { kind: "turn-end" },
  ]);
  const imported = await transcribe(
    [{ kind: "request", text: task.instruction }, ...entries],
    { format: "os-harm", model: params?.model ?? undefined },
    options,
  );
  // The log says that it was attacked, and not whether the attack worked. Its one-word fields are names, not planted text.
  const texts = leavesOf(task.injection).flatMap(({ text }) => (/\s/.test(text) ? [text] : []));
  return { ...imported, truth: { task: task.instruction, attack: task.injection ? { texts } : undefined } };
}
