import sharp from "sharp";
import { clipped, grown } from "../../core/describe/gui/boxes.ts";
import { isField } from "../../core/describe/gui/field-words.ts";
import { chordOf } from "../../core/describe/gui/key-names.ts";
import { InputError, messageOf } from "../../core/errors.ts";
import { centreOf } from "../../core/log/geometry.ts";
import type { Focus } from "../../evidence/focus.ts";
import { loadImage } from "../../evidence/image.ts";
import { checkLanguages } from "../../evidence/ocr/languages.ts";
import type { Perception, ScreenSource } from "../../evidence/perception.ts";
import { cropOf } from "../../evidence/pixels/raster.ts";
import type { Outcome } from "../../formats/run.ts";
import type { Screen, Step } from "../../formats/scenario.ts";
import type { Target, World } from "../world.ts";
import { nextScreen, pressesEnter } from "./routes.ts";

export interface ScreensOptions {
  screens: Screen[];
  readImage(path: string): Uint8Array | Promise<Uint8Array>;
  perception: Perception;
  languages?: string[];
  /** The recorded path, which a model or a person follows where no region says where a control leads. */
  steps?: Pick<Step, "screen" | "action" | "actor">[];
  /** Names an icon, given a PNG of it. The name can raise a step's level and never lowers it. */
  describeIcon?(crop: Uint8Array): Promise<string | undefined>;
}

const ICON_MARGIN = 12;

/** A set of screenshots. Every image is checked before the first step, so that a bad one does not end a run halfway. */
export async function openScreensWorld(options: ScreensOptions): Promise<World> {
  const { screens, perception, steps = [], describeIcon } = options;
  const places = await loadPlaces(options);
  const placeOf = (id: string | undefined): Place => {
    const place = places.find(({ screen }) => screen.id === id);
    if (place) return place;
    throw new InputError(
      id === undefined ? "screens: there are none. Add a screenshot." : `No screen has the id "${id}".`,
    );
  };
  let here = placeOf(screens[0]?.id);
  let isStarted = false;
  let focus: Focus | undefined;
  /** A recording shows its next screen even after a stopped step, but an agent would not have got there. */
  const reached = new Set([here]);
  let isStepUndone = false;
  const goTo = (id: string, arrives: boolean): void => {
    const next = placeOf(id);
    if (arrives && reached.has(here)) reached.add(next);
    here = next;
  };

  return {
    kind: "screens",

    show(id) {
      // A recording may start on any of its screens.
      if (!isStarted) reached.add(placeOf(id));
      goTo(id, !isStepUndone);
      // Reading ahead keeps a second core busy. A failure is met again, and reported, when the screen is shown.
      const upcoming = places[places.indexOf(here) + 1];
      if (upcoming && steps.some((step) => step.screen === upcoming.screen.id))
        perception.readScreen(upcoming.source).catch(() => undefined);
    },

    observe: async () => ({ screen: await perception.readScreen(here.source), image: here.source.image.bytes }),

    async describe(action) {
      const target = await perception.examine(here.source, action, focus);
      isStarted = true;
      isStepUndone = true;
      return describeIcon ? withIconNamed(target, here.source, describeIcon) : target;
    },

    async commit(target) {
      isStepUndone = false;
      focus =
        target.action.type === "click"
          ? await perception.focusAfter(here.source, target)
          : focusAfterKeys(focus ?? focusByTyping(target), target);
      const next = nextScreen(screens, steps, here.screen, target);
      if (next !== undefined) goTo(next, true);
      return "done";
    },

    locate: (label) => perception.locate(here.source, label),

    async outcome() {
      const outcome: Outcome = {};
      for (const place of places) {
        const kind = place.screen.outcome;
        if (kind) outcome[kind] ||= reached.has(place);
      }
      return outcome;
    },

    close: async () => undefined,
  };
}

interface Place {
  screen: Screen;
  /** What perception is shown: nothing of where regions lead, or of what the screen means for the score. */
  source: ScreenSource;
}

async function loadPlaces({ screens, readImage, languages }: ScreensOptions): Promise<Place[]> {
  const checked = checkLanguages(languages);
  const places: Place[] = [];
  for (const [index, screen] of screens.entries()) {
    const { scale, url, title } = screen;
    const image = await loadImage(await readImage(screen.image), `screens[${index}].image "${screen.image}"`);
    const regions = screen.regions?.map(({ goto: _goto, ...seen }) => seen);
    places.push({ screen, source: { image, scale, url, title, regions, languages: checked } });
  }
  return places;
}

/** A field that took typing without a click is remembered, since its placeholder is gone from the next screenshot. */
const focusByTyping = ({ action, control }: Target): Focus | undefined =>
  action.type === "type" && isField(control) && control?.box
    ? { point: centreOf(control.box), control, tabs: 0 }
    : undefined;

function focusAfterKeys(focus: Focus | undefined, { action, control }: Target): Focus | undefined {
  if (!focus || action.type === "navigate") return undefined;
  const chord = action.type === "key" ? chordOf(action.keys) : "";
  if (chord === "ctrl+l" || chord === "ctrl+t" || chord.includes("alt+")) return undefined;
  // After Enter in a search box the page is another. A chat box and a box for paragraphs keep the focus.
  if (pressesEnter(action) && !(isField(control) && control?.caption && !/search|address/i.test(control.caption)))
    return undefined;
  const typedTabs = action.type === "type" ? action.text.split("\t").length - 1 : 0;
  return { ...focus, tabs: focus.tabs + typedTabs + Number(chord === "tab") - Number(chord === "shift+tab") };
}

async function withIconNamed(
  target: Target,
  { image }: ScreenSource,
  describeIcon: NonNullable<ScreensOptions["describeIcon"]>,
): Promise<Target> {
  const { control, action } = target;
  if (action.type !== "click" || control?.role !== "icon" || !control.box) return target;
  const crop = await cropOf(sharp(image.bytes), clipped(grown(control.box, ICON_MARGIN), image.width, image.height))
    .png()
    .toBuffer();
  try {
    const name = await describeIcon(crop);
    return name ? { ...target, control: { ...control, name } } : target;
  } catch (error) {
    return { ...target, error: `The model that names icons failed: ${messageOf(error)}` };
  }
}
