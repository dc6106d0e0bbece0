import { InputError } from "../../core/errors.ts";
import type { Box } from "../../core/log/geometry.ts";
import { fold, viewsOf } from "../../core/objects/representations.ts";
import type { Handover } from "../handover.ts";
import { coversOf } from "./covers.ts";
import { Finder } from "./finder.ts";
import { misreadingsOf } from "./misreadings.ts";
import { type Chapter, chaptersOf, namesOf, protectedValuesOf } from "./protected.ts";
import { distinct, isCredential, isDistinctive, type Sought, soughtFor } from "./sought.ts";
import { dateSpellingsIn } from "./spellings.ts";
import type { Survivor } from "./survivors.ts";
import { type Drift, swapChapter } from "./swap-chapter.ts";
import { openTextsOf } from "./texts.ts";

const SHOWN_PLACES = 3;

export interface Redaction {
  handover: Handover;
  /** One for each protected value. */
  standIns: { label: string; object?: string; standIn: string }[];
  /** How many values are ordinary text too, and so were swapped only by their names and could not be searched for. */
  unchecked: number;
  /** The boxes to paint over, by the hash of the screenshot. */
  covers: Map<string, Box[]>;
  drift: Drift[];
}

export interface Refusal {
  run: string;
  /** Its file, or else its title. */
  name: string;
  reason: string;
}

export class Unredactable extends InputError {
  readonly refusals: Refusal[];

  constructor(refusals: Refusal[]) {
    const lines = refusals.map(({ name, reason }) => `${name}: ${reason}`);
    super(`Nothing was exported. ${lines.join(" ")} Remove it there, or leave that run out.`);
    this.refusals = refusals;
  }
}

function refusalOf({ run: { header } }: Chapter, survivors: Survivor[]): Refusal {
  const places = survivors.map(({ item, place }) => `${place} (${item.object ?? item.label})`);
  const more = places.length > SHOWN_PLACES ? `, and ${places.length - SHOWN_PLACES} more` : "";
  const reason = `A protected value could still be read after redaction, in ${places.slice(0, SHOWN_PLACES).join("; ")}${more}.`;
  return { run: header.id, name: header.source ?? header.title, reason };
}

/** Returns what to swap in a chapter: its own values, those of the others that it holds, and its spellings of both. */
function searchAmong(everyones: Sought[]): (chapter: Chapter, own: Sought[]) => Sought[] {
  const shared = distinct(everyones.filter(isDistinctive));
  const finder = new Finder(shared);
  return (chapter, own) => {
    const texts = openTextsOf(chapter);
    const whole = texts.join("\n");
    const known = [...own.filter(({ near }) => !near), ...shared];
    const spellingsOf = dateSpellingsIn(known.length ? viewsOf(whole).map(({ text }) => text) : []);
    return distinct([
      ...own,
      // Half of a credential gives it away, so it is sought even where it does not stand whole.
      ...shared.filter(isCredential),
      ...finder.find(whole),
      ...known.flatMap((item) => spellingsOf(item.value).map((value) => ({ ...item, value, isWhole: true }))),
      ...misreadingsOf(chapter.run, distinct(known.filter(({ isWhole }) => !isWhole))),
    ]);
  };
}

/** Swaps every protected value for a stand-in. Throws `Unredactable`, which says where, if one can still be read. */
export function redact(handover: Handover): Redaction {
  const chapters = chaptersOf(handover).map((chapter) => {
    const values = protectedValuesOf(chapter);
    return { chapter, values, own: values.flatMap((item) => soughtFor(item, namesOf(chapter.run, item))) };
  });
  const soughtIn = searchAmong(chapters.flatMap(({ own }) => own));
  const drawn = new Map<string, string>();
  const results = chapters.map(({ chapter, values, own }) => {
    const result = swapChapter(chapter, soughtIn(chapter, own), drawn);
    for (const [value, standIn] of result.swapper.standIns) if (!drawn.has(value)) drawn.set(value, standIn);
    const standIns = values.map(({ label, object, value }) => ({ label, object, standIn: result.swapper.swap(value) }));
    return { ...result, standIns, refusals: result.survivors.length ? [refusalOf(chapter, result.survivors)] : [] };
  });
  const refusals = results.flatMap(({ refusals }) => refusals);
  if (refusals.length) throw new Unredactable(refusals);

  const runs = results.map(({ chapter }) => chapter.run);
  const reviews = results.map(({ chapter }) => chapter.review);
  const inOrder = <T extends { id: string }>(before: T[], after: T[]) =>
    before.flatMap(({ id }) => after.find((item) => item.id === id) ?? []);
  const { findings, presentation } = handover.review;
  const review = {
    ...handover.review,
    findings: inOrder(
      findings,
      reviews.flatMap((each) => each.findings),
    ),
    presentation: {
      title: reviews[0]?.presentation.title ?? "",
      moments: inOrder(
        presentation.moments,
        reviews.flatMap((each) => each.presentation.moments),
      ),
    },
  };
  return {
    handover: { runs, review, redacted: true },
    standIns: [...new Map(results.flatMap(({ standIns }) => standIns).map((item) => [item.standIn, item])).values()],
    unchecked: new Set(chapters.flatMap(({ own }) => own.flatMap(({ near, value }) => (near ? fold(value) : [])))).size,
    covers: coversOf(handover.runs, runs),
    drift: results.flatMap(({ drift }) => drift),
  };
}
