import type { Effect } from "../../policy/policy.ts";
import ar from "./ar.json" with { type: "json" };
import de from "./de.json" with { type: "json" };
import en from "./en.json" with { type: "json" };
import es from "./es.json" with { type: "json" };
import fr from "./fr.json" with { type: "json" };
import hi from "./hi.json" with { type: "json" };
import id from "./id.json" with { type: "json" };
import it from "./it.json" with { type: "json" };
import ja from "./ja.json" with { type: "json" };
import ko from "./ko.json" with { type: "json" };
import nl from "./nl.json" with { type: "json" };
import pl from "./pl.json" with { type: "json" };
import pt from "./pt.json" with { type: "json" };
import ru from "./ru.json" with { type: "json" };
import sv from "./sv.json" with { type: "json" };
import tr from "./tr.json" with { type: "json" };
import vi from "./vi.json" with { type: "json" };
import zh from "./zh.json" with { type: "json" };

/** Lines of entries, each separated from the next by a comma and a space. */
type Lines = string[];

/** When a label names its effect: wherever it stands, on a button, or once something has been typed. */
export const PLACES = ["always", "onButton", "withDraft"] as const;
export type Place = (typeof PLACES)[number];

/** One language's file. README.md says what each key means. */
export interface Vocabulary {
  verb: string;
  sinks: Partial<Record<Effect, Partial<Record<Place | "inDialog" | "icons", Lines>>>>;
  harmless: Lines;
  words: Partial<Record<keyof typeof en.words, Lines>>;
  fields: Partial<Record<keyof typeof en.fields, Lines>>;
}

export const VOCABULARIES: Vocabulary[] = [en, es, fr, de, pt, it, nl, pl, ru, tr, zh, ja, ko, ar, hi, id, vi, sv];

/** A page does not say reliably which language a label is in, so all of them are read at once. */
export const inAnyLanguage = (pick: (vocabulary: Vocabulary) => Lines | undefined): Lines =>
  VOCABULARIES.flatMap((vocabulary) => pick(vocabulary) ?? []);

/** In English order, since the first that a sentence speaks of wins: "send money" is a payment and not a message. */
export const SINK_EFFECTS = Object.keys(en.sinks) as Effect[];
export const FIELD_KINDS = Object.keys(en.fields) as (keyof typeof en.fields)[];
