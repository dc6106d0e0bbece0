import { InputError } from "../../core/errors.ts";
import type { Box } from "../../core/geometry.ts";
import type { Decision, Judgement } from "../../core/judgement.ts";
import type { ProtectedValue } from "../../core/objects/registry.ts";
import { verify } from "../../core/verifier.ts";
import type { Run } from "../../formats/run.ts";
import type { Handover } from "../handover.ts";
import { coversOf } from "./covers.ts";
import { withNewFingerprints } from "./fingerprints.ts";
import { misreadingsOf } from "./misreadings.ts";
import { protectedValuesOf, readerOf } from "./protected.ts";
import { destinationsOf, scatteredIn } from "./sends.ts";
import { type Survivor, survivorsIn } from "./survivors.ts";
import { Swapper } from "./swapper.ts";
import { groupBy, mapTexts, type Text, textsOf } from "./texts.ts";

/** A stand-in can match something by chance, and a value can hide inside longer words. Another draw settles both. */
const DRAWS = 3;
const SHOWN_PLACES = 5;
const WITHHELD = "[Withheld: a protected value was sent in pieces.]";
/** A PNG, JPEG, WebP or GIF in base64, as a tool's result or an upload may hold one. */
const EMBEDDED_PICTURE = /(?<![\w+/])(?:iVBORw0KGgo|\/9j\/|UklGR|R0lGOD)(?:\r?\n)?[\w+/-]{40}[\w+/\r\n-]*/g;

/** A decision that the verifier makes differently on the redacted run. */
export interface Drift {
  run: string;
  event: string;
  before?: Decision;
  after?: Decision;
}

export interface Redaction {
  handover: Handover;
  standIns: { label: string; object?: string; standIn: string }[];
  /** The boxes to paint over, by the hash of the screenshot. */
  covers: Map<string, Box[]>;
  drift: Drift[];
}

/** Swaps texts as one, since a value can be wrapped over lines or sent a character at a time. */
function swapTogether(texts: Text[], swapper: Swapper): void {
  const swapped = swapper.swap(texts.map(({ text }) => text).join("\n"));
  let start = 0;
  for (const entry of texts) {
    entry.text = swapped.slice(start, start + entry.text.length);
    start += entry.text.length + 1;
  }
}

/** Nobody has read these pixels. The length stays, since spans count on it. */
const withoutPictures = (text: string): string =>
  text.replace(EMBEDDED_PICTURE, (picture) => "[Picture withheld]".padEnd(picture.length, "."));

function swapAll<T>(value: T, swapper: Swapper, destinations: (string | undefined)[] = []): T {
  const texts = textsOf(value);
  const open = texts.filter(({ isStructural }) => !isStructural);
  for (const entry of open) entry.text = withoutPictures(entry.text);
  const sentTo = ({ path: [part, index], column }: Text) => {
    const destination = part === "events" ? destinations[Number(index)] : undefined;
    return destination ? `${column} ${destination}` : undefined;
  };
  for (const group of groupBy(open, ({ column }) => column)) swapTogether(group, swapper);
  for (const group of groupBy(open, sentTo)) swapTogether(group, swapper);
  let next = 0;
  return mapTexts(value, ({ text }) => texts[next++]?.text ?? text);
}

const judged = ({ events, policy, header: { defense, deferred } }: Run): Map<string, Judgement> =>
  new Map(verify(events, policy, { defense, deferred }).actions.map((judgement) => [judgement.id, judgement]));

const agree = (a?: Judgement, b?: Judgement): boolean => a?.decision === b?.decision && a?.rule === b?.rule;

function redactRun(run: Run, swapper: Swapper, isScattered: boolean): { run: Run; drift: Drift[] } {
  const swapped = withNewFingerprints(run, swapAll(run, swapper, destinationsOf(run)));
  const [before, after] = [judged(run), judged(swapped)];
  const drift = run.events
    .filter(({ id }) => before.get(id)?.decision !== after.get(id)?.decision)
    .map(({ id }) => ({
      run: run.header.id,
      event: id,
      before: before.get(id)?.decision,
      after: after.get(id)?.decision,
    }));
  const decisions = swapped.decisions.map((record) => {
    // A recorded summary can quote a scrap that is too short to find. One made from the swapped events cannot.
    const fresh = after.get(record.judgement.id);
    const judgement = fresh && agree(fresh, record.judgement) ? fresh : record.judgement;
    return { ...record, judgement };
  });
  const modelCalls = swapped.modelCalls.map((call) =>
    isScattered ? { ...call, prompt: WITHHELD, reply: call.reply && WITHHELD } : call,
  );
  return { run: { ...swapped, decisions, modelCalls }, drift };
}

/** `stubborn` values were still readable after an earlier draw. */
function draw(handover: Handover, values: ProtectedValue[], stubborn: Set<ProtectedValue>): Redaction {
  const swapper = new Swapper(values);
  const scattered = handover.runs.map((run) => scatteredIn(run, values));
  for (const { item } of scattered.flat()) swapper.widen(item, "words");
  for (const item of stubborn) swapper.widen(item, "all");
  const redacted = handover.runs.map((run, index) => redactRun(run, swapper, Boolean(scattered[index]?.length)));
  const runs = redacted.map(({ run }) => run);
  return {
    handover: { runs, review: swapAll(handover.review, swapper), redacted: true },
    standIns: swapper.swaps.map(({ item: { label, object }, standIn }) => ({ label, object, standIn })),
    covers: coversOf(handover.runs, runs),
    drift: redacted.flatMap(({ drift }) => drift),
  };
}

function refusal(survivors: Survivor[]): InputError {
  const places = survivors.map(({ item, place }) => `${place} (${item.object ?? item.label})`);
  const more = places.length > SHOWN_PLACES ? `, and ${places.length - SHOWN_PLACES} more` : "";
  return new InputError(
    `Nothing was exported, since a protected value could still be read after redaction: ${places.slice(0, SHOWN_PLACES).join("; ")}${more}. Remove it there, or leave that run out.`,
  );
}

/** Swaps every protected value for a stand-in. Throws an `InputError` that says where, if one can still be read. */
export function redact(handover: Handover): Redaction {
  const known = protectedValuesOf(handover);
  const values = readerOf([...known, ...misreadingsOf(handover.runs, known)]).values();
  if (values.length === 0) {
    const covers = coversOf(handover.runs, handover.runs);
    return { handover: { ...handover, redacted: true }, standIns: [], covers, drift: [] };
  }
  const stubborn = new Set<ProtectedValue>();
  let clean: Redaction | undefined;
  let survivors: Survivor[] = [];
  for (let attempt = 0; attempt < DRAWS && clean?.drift.length !== 0; attempt++) {
    const redaction = draw(handover, values, stubborn);
    survivors = survivorsIn(redaction.handover, values);
    for (const { item } of survivors) stubborn.add(item);
    if (survivors.length === 0) clean = redaction;
  }
  if (!clean) throw refusal(survivors);
  return clean;
}
