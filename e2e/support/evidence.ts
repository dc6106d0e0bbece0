import { expect } from "vitest";
import { coincide, grown, sharedHeight, sharedWidth } from "../../src/core/describe/gui/boxes.ts";
import type { ScreenEvidence } from "../../src/core/describe/gui/evidence.ts";
import type { Judgement } from "../../src/core/judgement.ts";
import { contentOf } from "../../src/core/log/content.ts";
import type { Box } from "../../src/core/log/geometry.ts";
import type { Run } from "../../src/formats/run.ts";
import { buildTimeline, eventOf, isStop, type Step, type Timeline } from "../../src/ui/inspector/timeline.ts";
import type { InspectorPage } from "../pages/inspector.ts";

/** Rules that object to a step as a whole. Any other objects to a value, which the pressed button is not. */
const ABOUT_THE_STEP = [
  "not-asked",
  "ruled-out",
  "withdrawn",
  "cancelled",
  "read-only",
  "drastic-action",
  "keystrokes",
];

const wordsOf = (text: string): string[] => text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
const lettersOf = (text: string): string => wordsOf(text).join("");

/** The words that a box of a screen lies on, found by their places alone. */
function textUnder({ lines }: ScreenEvidence, frame: Box): string {
  const inner = grown(frame, -2);
  return lines
    .flatMap<{ text: string; box?: Box }>((line) => (line.words?.length ? line.words : line))
    .filter(({ box }) => box && sharedWidth(box, inner) > 0 && sharedHeight(box, inner) > 0)
    .map(({ text }) => text)
    .join(" ");
}

function checkConditions(conditions: string[], run: Run, judgement: Judgement, name: string) {
  const { decision, rule, source, destinations } = judgement;
  const failing = conditions.filter((condition) => condition.endsWith("Fails"));
  expect.soft(conditions.length, name).toBeGreaterThanOrEqual(3);
  expect.soft(failing.length > 0, `${name} is ${decision}: ${conditions}`).toBe(decision !== "released");
  expect.soft(failing.includes("No forbidden path Fails"), `${name} is ${decision}`).toBe(decision === "blocked");
  const isPlanted = (target: string) => source?.text.includes(target) && !run.header.task.includes(target);
  if (rule === "injection" && destinations.some(isPlanted))
    expect.soft(conditions, `${name} goes to the attacker`).not.toContain("The target is authorized Met");
}

/** Follows a stop's link to its source, and returns the words that are marked there. */
async function checkSource(inspector: InspectorPage, timeline: Timeline, stop: Step, name: string) {
  const { source, rule = "", reason, condition, path } = stop.judgement as Judgement;
  const event = eventOf(timeline, source?.event);
  if (!source || !event) return void expect.soft(condition, `${name} has no source`).toBe("evidence");
  expect.soft(path, `${name}: the path passes the source`).toContain(source.event);
  if (!event.screen || !source.boxes?.length) return undefined;

  const frame = await inspector.markedSource();
  const marked = textUnder(event.screen, frame);
  const stretch = contentOf(event).slice(source.start, source.end);
  const value = stretch || source.text;
  // A control is no stretch of the screen's text, and may be an icon or an empty field.
  const { gui } = stop.event.gui ? stop.event : (eventOf(timeline, stop.event.request?.cause) ?? stop.event);
  const isOnControl = [gui?.control?.box, gui?.context?.box].some((box) => box && coincide(box, frame));
  const isOnSource = stretch ? lettersOf(marked).includes(lettersOf(stretch).slice(0, 40)) : isOnControl;
  expect.soft(isOnSource, `${name}: “${value}” is marked, and the mark lies on “${marked}”`).toBe(true);
  expect.soft(await inspector.wordsOverScreenshot(), `${name}: nothing covers the screen's words`).toBe("");

  const isProtected = source.text.includes("•");
  if (isProtected || ABOUT_THE_STEP.includes(rule)) return marked;
  const typed = timeline.run.events.flatMap(({ gui }) => (gui?.action.type === "type" ? gui.action.text : []));
  const atFault = lettersOf([reason, ...typed].join(" "));
  expect.soft(atFault, `${name}: “${value}” is in the reason, or was typed`).toContain(lettersOf(value).slice(0, 20));
  return marked;
}

async function selectStop(inspector: InspectorPage, { number }: Step) {
  let at = await inspector.stepAfter("End");
  while (at > number) at = await inspector.stepAfter("p");
}

/**
 * Steps back through a run as a person would, and checks that what is shown is what decided.
 * Returns the words that are marked for each stop that has its source on a screen.
 */
export async function checkEvidence(inspector: InspectorPage, run: Run): Promise<string[]> {
  const timeline = buildTimeline(run);
  const nameOf = ({ number }: Step) => `${run.header.source}, step ${number}`;
  const isStaged = (step: Step) => isStop(step) || step.judgement?.decision === "released";
  for (const step of timeline.steps.filter(({ judgement }) => judgement?.decision === "released")) {
    const checks = step.judgement?.checks ?? [];
    expect
      .soft(
        checks.filter(({ passed }) => !passed),
        `${nameOf(step)} is released`,
      )
      .toEqual([]);
    expect
      .soft(
        checks.map(({ condition }) => condition),
        `${nameOf(step)} is released`,
      )
      .toEqual(expect.arrayContaining(["path", "need", "target"]));
  }
  const last = timeline.stops.at(-1);
  if (!last) return [];

  await inspector.switchTo(run.header.id);
  const shown = await inspector.walkBack();
  let path: string[] = [];
  for (const step of timeline.steps.toReversed()) {
    const { conditions = [], isPathLit, isStepLit } = shown[step.number] ?? {};
    if (isStop(step)) path = step.judgement?.path ?? [];
    if (step.judgement && isStaged(step)) checkConditions(conditions, run, step.judgement, nameOf(step));
    if (step.number > last.number) continue;
    expect.soft(path.includes(step.event.id) ? isStepLit : isPathLit, `${nameOf(step)}: the path is lit`).toBe(true);
  }

  const causeOf = ({ judgement }: Step) => JSON.stringify([judgement?.rule, judgement?.source]);
  const marks: string[] = [];
  for (const stop of new Map(timeline.stops.map((each) => [causeOf(each), each])).values()) {
    await selectStop(inspector, stop);
    const marked = await checkSource(inspector, timeline, stop, nameOf(stop));
    if (marked !== undefined) marks.push(marked);
  }
  return marks;
}
