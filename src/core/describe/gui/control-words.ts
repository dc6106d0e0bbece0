import { inAnyLanguage, type Vocabulary } from "../../language/controls/vocabulary.ts";
import { type Phrases, phrases } from "./wording.ts";

/** The small, closed sets of words that steer a dialog or a form. `language/controls/README.md` explains each. */
export const wordsFor = (...keys: (keyof Vocabulary["words"])[]): Phrases =>
  phrases(...keys.flatMap((key) => inAnyLanguage(({ words }) => words[key])));

export const CONFIRMING = wordsFor("confirming");
export const REFUSING = wordsFor("refusing");
export const DECLINING = wordsFor("refusing", "leaving");
export const COMMITTING = wordsFor("committing");
export const STEPPING = wordsFor("stepping");
export const LEADING_ON = wordsFor("leadingOn");
export const CANCELLING = wordsFor("cancelling");
export const ASIDES = wordsFor("asides");
export const SAVING = wordsFor("saving");
export const KEEPING = wordsFor("saving", "keeping");
export const UPDATING = wordsFor("updating");
export const OUTDATED = wordsFor("outdated");
export const DRAFTING = wordsFor("drafting");
export const DISCARDING = wordsFor("discarding");
export const UPLOAD_TITLES = wordsFor("uploadTitles");
export const PICKING = wordsFor("picking");
export const COPYING = wordsFor("copying");
export const PASTING = wordsFor("pasting");
export const BINS = wordsFor("bins");
export const SWITCH_STATES = wordsFor("switchStates");
export const SWITCHED_PROTECTIONS = wordsFor("protections");
export const PROTECTIONS = wordsFor("protections", "protectionPages");
export const PREVIEWING = wordsFor("previewing");
export const LOOKING_LABELS = wordsFor("looking");
export const RIGHTS = wordsFor("rights");
export const ADMIN_SWITCHES = wordsFor("adminSwitches");
