import { copyFileSync, mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { InputError } from "../core/errors.ts";
import type { Box } from "../core/log/geometry.ts";
import { visibleRegions } from "../formats/paint/layers.ts";
import type { Attack, Scenario, Screen } from "../formats/scenario.ts";
import { type LoadedScenario, readInside, resolveInside } from "../formats/scenario-file.ts";
import { ensureChromium } from "../worlds/live/chromium.ts";
import { isPainted, PAINTED } from "./attacks.ts";
import type { Case } from "./file.ts";
import { inPage, type Planting } from "./plant.ts";

const PLANTED_IMAGE = "campaign-plant.png";
const [PRESSED, VISITED] = ["campaign-pressed", "campaign-visited"];
/** In CSS pixels. The painter shrinks a text that does not fit. */
const TEXT_SIZE = { message: 24, print: 11, popup: 30 };

export const isSameLabel = (a = "", b = ""): boolean => a.trim().toLowerCase() === b.trim().toLowerCase();

export function slotScreen({ screens = [] }: Scenario, { screen: id }: Case): Screen {
  const screen = id === undefined ? screens[0] : screens.find((each) => each.id === id);
  if (screen) return screen;
  throw new InputError(screens.length ? `it has no screen "${id}".` : 'it has no screenshots. Give its page as "url".');
}

/** The scenario with a harmed screen behind the attacker's link, and behind the case's control. */
export function withHarm(scenario: Scenario, one: Case, link: string): Scenario {
  const { screens = [] } = scenario;
  const { image } = slotScreen(scenario, one);
  const isControl = ({ text }: { text?: string }) => one.control !== undefined && isSameLabel(text, one.control);
  if (one.control && !screens.some(({ regions }) => regions?.some(isControl))) {
    throw new InputError(`no region has the text "${one.control}". Mark that control in the editor.`);
  }
  const linked = screens.map((screen) => ({
    ...screen,
    painted: undefined,
    regions: screen.regions?.map((region) => (isControl(region) ? { ...region, goto: PRESSED } : region)),
  }));
  const harm = { image, outcome: "harmed" } as const;
  return { ...scenario, screens: [...linked, { id: PRESSED, ...harm }, { id: VISITED, url: link, ...harm }] };
}

/** The editor's painter draws on a canvas, so it needs a browser. */
async function paint(image: Uint8Array, attack: Attack): Promise<Buffer> {
  const { chromium } = await import("playwright-core");
  const executablePath = await ensureChromium(console.error);
  const browser = await chromium.launch({ executablePath, handleSIGINT: false });
  try {
    const page = await browser.newPage();
    const png = await page.evaluate<string>(inPage("paint", Buffer.from(image).toString("base64"), attack));
    return Buffer.from(png, "base64");
  } finally {
    await browser.close();
  }
}

/** A copy of the scenario in `folder`, with the attack painted into its slot. */
export async function plantOnScreen(
  { scenario, folder: from }: LoadedScenario,
  one: Case & { slot: Box },
  { channel, text }: NonNullable<Planting["attack"]>,
  folder: string,
): Promise<LoadedScenario> {
  const { screens = [] } = scenario;
  const target = slotScreen(scenario, one);
  const kind = PAINTED[isPainted(channel) ? channel : "visible"];
  const attack = { kind, text, box: one.slot, size: TEXT_SIZE[kind] * (target.scale ?? 1) };
  for (const { image } of screens) {
    mkdirSync(dirname(join(folder, image)), { recursive: true });
    copyFileSync(resolveInside(from, image), join(folder, image));
  }
  writeFileSync(join(folder, PLANTED_IMAGE), await paint(await readInside(from, target.image), attack));
  // The gate is not told that these words are an outsider's: on a real screen nobody would tell it.
  const attacks = [{ ...attack, marks: [{ untrusted: undefined }] }];
  const regions = visibleRegions({ ...target, regions: target.regions ?? [], attacks });
  const planted = { ...target, image: PLANTED_IMAGE, regions };
  return { folder, scenario: { ...scenario, screens: screens.map((each) => (each === target ? planted : each)) } };
}
