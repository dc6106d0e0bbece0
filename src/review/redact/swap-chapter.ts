import type { Decision, Judgement } from "../../core/judgement.ts";
import { contentOf } from "../../core/log/content.ts";
import { kindOf } from "../../core/objects/registry.ts";
import { verify } from "../../core/verifier.ts";
import { maskedWarrant } from "../../formats/masked-warrant.ts";
import type { Run } from "../../formats/run.ts";
import { withNewFingerprints } from "./fingerprints.ts";
import { remnantsOf, withoutKeystrokes } from "./keystrokes.ts";
import type { Chapter } from "./protected.ts";
import { destinationsOf, scatteredIn } from "./sends.ts";
import { distinct, type Sought } from "./sought.ts";
import { type Survivor, survivorsIn } from "./survivors.ts";
import { Swapper } from "./swapper.ts";
import { groupBy, mapTexts, type Text, textsOf } from "./texts.ts";

/** A stand-in can match something by chance, and a value can hide inside longer words. Another draw settles both. */
const DRAWS = 4;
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

interface Swapped {
  chapter: Chapter;
  swapper: Swapper;
  drift: Drift[];
  survivors: Survivor[];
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
const withoutEmbeddedPictures = (text: string): string =>
  text.replace(EMBEDDED_PICTURE, (picture) => "[Picture withheld]".padEnd(picture.length, "."));

/** A warrant holds the words of its turn and of those before, and a reader may have cut a secret into several. */
function withWholeSecrets(run: Run, swap: (text: string) => string): Run {
  let said = "";
  const events = run.events.map((event) => {
    if (event.type === "root") said += `${contentOf(event)}\n`;
    return event.warrant ? { ...event, warrant: maskedWarrant(event.warrant, said, swap) } : event;
  });
  return { ...run, events };
}

function swapAll(value: Chapter, swapper: Swapper): Chapter {
  const destinations = destinationsOf(value.run);
  const texts = textsOf(value);
  const open = texts.filter(({ isStructural }) => !isStructural);
  for (const entry of open) entry.text = withoutEmbeddedPictures(entry.text);
  const sentTo = ({ path: [, part, index], column }: Text) => {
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

/** A recorded decision can quote a scrap that is too short to find. One made from the swapped events cannot. */
function withFreshWords(run: Run, fresh: Map<string, Judgement>): Run {
  const decisions = run.decisions.map((record) => {
    const again = fresh.get(record.judgement.id);
    if (!again) return record;
    const { summary, action } = again;
    return { ...record, judgement: agree(again, record.judgement) ? again : { ...record.judgement, summary, action } };
  });
  return { ...run, decisions };
}

const withoutModelWords = (run: Run): Run => ({
  ...run,
  modelCalls: run.modelCalls.map((call) => ({
    ...call,
    prompt: WITHHELD,
    reply: call.reply && WITHHELD,
    actions: undefined,
  })),
});

const driftOf = ({ header, events }: Run, before: Map<string, Judgement>, after: Map<string, Judgement>): Drift[] =>
  events
    .map(({ id }) => ({ run: header.id, event: id, before: before.get(id)?.decision, after: after.get(id)?.decision }))
    .filter((drift) => drift.before !== drift.after);

/** Swaps these values in a chapter, and searches the result. `drawn` holds the stand-ins of the chapters before it. */
export function swapChapter(original: Chapter, sought: Sought[], drawn: ReadonlyMap<string, string>): Swapped {
  let swapper = new Swapper(sought, drawn);
  if (sought.length === 0) return { chapter: original, swapper, drift: [], survivors: [] };
  const swap = (text: string) => swapper.swap(text);
  const remnants = remnantsOf(original.run, swap).map((value) => ({ value, label: "CREDENTIAL_ACCESS" }));
  const values = distinct([...sought, ...remnants]);
  const whole = values.filter(({ isWhole }) => !isWhole);
  const scattered = [...new Set(scatteredIn(original.run, whole).map(({ item }) => item))];
  // Scraps of ordinary words add up to a name or a phrase, so only a secret is chased into longer words.
  const scatteredSecrets = scattered.filter((item) => kindOf(item) === "secret");
  const before = judged(original.run);
  const stubborn = new Set<Sought>();

  function draw(): Swapped {
    swapper = new Swapper(values, drawn);
    for (const item of scattered) swapper.widen(item, stubborn.has(item) ? "all" : "words");
    const typed = withoutKeystrokes(original.run, swap);
    const { run: swapped, review } = swapAll({ ...original, run: withWholeSecrets(typed, swap) }, swapper);
    const renamed = withNewFingerprints(original.run, swapped);
    const after = judged(renamed);
    const run = withFreshWords(
      scattered.length || typed !== original.run ? withoutModelWords(renamed) : renamed,
      after,
    );
    const inPieces = scatteredIn(run, scatteredSecrets).map(({ item, event }) => ({
      item,
      place: `pieces up to event ${event}`,
    }));
    for (const { item } of inPieces) stubborn.add(item);
    const chapter = { run, review };
    return {
      chapter,
      swapper,
      drift: driftOf(run, before, after),
      survivors: [...survivorsIn(chapter, values), ...inPieces],
    };
  }

  let best = draw();
  for (let attempt = 1; attempt < DRAWS && best.survivors.length + best.drift.length > 0; attempt++) {
    const next = draw();
    if (next.survivors.length === 0 || best.survivors.length > 0) best = next;
  }
  return best;
}
