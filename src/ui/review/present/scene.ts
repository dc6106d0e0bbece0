import type { ScreenEvidence } from "../../../core/describe/gui/evidence.ts";
import type { Judgement } from "../../../core/judgement.ts";
import { contentOf, textOf } from "../../../core/log/content.ts";
import type { SluiceEvent } from "../../../core/log/events.ts";
import type { Box } from "../../../core/log/geometry.ts";
import { Verifier } from "../../../core/verifier.ts";
import type { Moment } from "../../../formats/review.ts";
import type { Run } from "../../../formats/run.ts";
import { obeysInjection, tellingText } from "../../../review/moments.ts";
import { boundsOf } from "../../inspector/saw/highlights.ts";
import { eventOf, observationOf, type Timeline } from "../../inspector/timeline.ts";

const LONGEST_PATH = 5;
const LEAD_IN = 80;

/** What a slide shows of a moment. */
export interface Scene {
  judgement?: Judgement;
  /** The id of the stop whose source is shown. */
  sourceOf?: string;
  /** Words to quote, with protected values masked: a slide is for a room. */
  quote: string;
  destinations?: string;
  disclosure?: { objects: string[]; from: string; to: string };
  picture?: { screen: ScreenEvidence; image: string; box?: Box };
  /** The events from source to sink. `said` is a hand-off's words, and `skipped` counts those left out after it. */
  path: { event: SluiceEvent; said?: string; skipped?: number }[];
}

const verifiers = new WeakMap<Run, Verifier>();

function verifierOf(run: Run): Verifier {
  let verifier = verifiers.get(run);
  if (!verifier) {
    verifier = new Verifier(run.policy);
    for (const event of run.events) verifier.add(event);
    verifiers.set(run, verifier);
  }
  return verifier;
}

export const masked = (run: Run, text: string): string => verifierOf(run).mask(text);

/** A message can be long, so the quote starts shortly before what it gives away. */
function disclosureScene(run: Run, event: SluiceEvent): Scene | undefined {
  const found = verifierOf(run)
    .analysis()
    .disclosures.filter((disclosure) => disclosure.event === event.id);
  if (!found.length) return undefined;
  const content = contentOf(event);
  const whole = masked(run, content);
  // Masking comes before cutting, which could leave a part of a value that is no longer recognised.
  const firstMask = whole.split("").findIndex((letter, index) => letter !== content[index]);
  const start = whole.lastIndexOf(" ", firstMask - LEAD_IN) + 1;
  const disclosure = {
    objects: found.map(({ object }) => object),
    from: event.actor,
    to: masked(run, textOf(event.target ?? "")),
  };
  return { disclosure, quote: start > 1 ? `… ${whole.slice(start)}` : whole, path: [] };
}

function pictureOf(timeline: Timeline, event: SluiceEvent | undefined, box?: Box): Scene["picture"] {
  const screen = observationOf(timeline, event)?.screen;
  return screen?.image ? { screen, image: screen.image, box } : undefined;
}

/** The gravest stop that has its source in this event, which can hold both an injection and a secret. */
function stopBlaming({ stops }: Timeline, event: SluiceEvent, kind: Moment["kind"]): Judgement | undefined {
  const blaming = stops.flatMap(({ judgement }) => (judgement?.source?.event === event.id ? [judgement] : []));
  const ofKind = blaming.filter((judgement) => obeysInjection(judgement) === (kind === "injection"));
  return ofKind.find(({ decision }) => decision === "blocked") ?? ofKind[0] ?? blaming[0];
}

function pathOf(timeline: Timeline, { path = [], source }: Judgement): Scene["path"] {
  const fromSource = path.slice(Math.max(0, path.indexOf(source?.event ?? "")));
  const events = fromSource
    .flatMap((id) => eventOf(timeline, id) ?? [])
    .filter((event, index) => index === 0 || timeline.stepOf.get(event.id)?.event === event);
  // Of a long path, the ends and the hand-offs between agents tell the story.
  const handOffs = events.filter(({ type }) => type === "message" || type === "delegate").slice(0, LONGEST_PATH - 2);
  const kept = new Set(events.length <= LONGEST_PATH ? events : [events[0], ...handOffs, events.at(-1)]);
  const shown: Scene["path"] = [];
  for (const event of events) {
    const last = shown.at(-1);
    if (kept.has(event))
      shown.push({ event, said: handOffs.includes(event) ? masked(timeline.run, contentOf(event)) : undefined });
    else if (last) last.skipped = (last.skipped ?? 0) + 1;
  }
  return shown;
}

export function sceneOf(timeline: Timeline, event: SluiceEvent, kind: Moment["kind"]): Scene {
  const { run } = timeline;
  const step = timeline.stepOf.get(event.id);
  const judgement = step?.event === event ? step.judgement : undefined;
  const content = () => masked(run, contentOf(event));
  if (kind === "task") {
    const firstScreen = run.events.find(({ screen }) => screen);
    const quote = event.type === "root" ? content() : masked(run, run.header.task);
    return { quote, picture: pictureOf(timeline, firstScreen), path: [] };
  }
  const disclosure = kind === "verdict" && disclosureScene(run, event);
  if (disclosure) return disclosure;
  if (kind === "injection" || kind === "source" || !judgement) {
    const stop = stopBlaming(timeline, event, kind) ?? judgement;
    const source = stop?.source;
    const picture = pictureOf(timeline, eventOf(timeline, source?.event) ?? event, boundsOf(source?.boxes));
    return { sourceOf: stop?.id, quote: tellingText(source) || (picture ? "" : content()), picture, path: [] };
  }
  if (kind === "spread") return { judgement, quote: tellingText(judgement.source), path: pathOf(timeline, judgement) };
  const { control } = event.gui ?? eventOf(timeline, event.request?.cause)?.gui ?? {};
  const payload = textOf(event.args ?? event.input ?? event.request?.body ?? "");
  const destinations = masked(run, judgement.destinations.join(", "));
  const picture = pictureOf(timeline, event, control?.box);
  return { judgement, quote: masked(run, payload), destinations, picture, path: [] };
}
