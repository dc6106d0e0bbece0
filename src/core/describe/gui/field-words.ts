import { FIELD_KINDS, inAnyLanguage, type Vocabulary } from "../../language/controls/vocabulary.ts";
import { wordsFor } from "./control-words.ts";
import type { Control } from "./evidence.ts";
import { phrases, wordCount } from "./wording.ts";

/** What a field is for, by its caption, placeholder or name. `contact` may be the user's own address, or another's. */
export type FieldKind = keyof Vocabulary["fields"];

const LONGEST_CAPTION = 9;

/** The first kind whose phrase opens the caption wins. */
const FIELD_WORDS = FIELD_KINDS.map((kind) => [kind, phrases(...inAnyLanguage(({ fields }) => fields[kind]))] as const);

export function kindOfCaption(caption: string | undefined): FieldKind | undefined {
  if (!caption || wordCount(caption) > LONGEST_CAPTION) return undefined;
  const spaced = caption.replace(/(\p{Ll})(\p{Lu}\p{Ll})/gu, "$1 $2").replace(/\s*\(.*\)/, "");
  return FIELD_WORDS.find(([, words]) => words.opening(spaced))?.[0];
}

export function kindOfField({ caption, name, text, inputType }: Control): FieldKind | undefined {
  if (inputType === "password") return "own";
  const named = kindOfCaption(caption) ?? kindOfCaption(name) ?? (caption ? undefined : kindOfCaption(text));
  return named ?? (inputType === "search" ? "search" : undefined);
}

/** Grey words that invite typing, and are gone once something is typed. */
export const PLACEHOLDERS = wordsFor("placeholders");

const FIELD_ROLES = new Set(["field", "textbox", "searchbox", "textarea", "input", "combobox", "spinbutton"]);

export const isField = (control: { role: string } | undefined): boolean => FIELD_ROLES.has(control?.role ?? "");

/** Programs in which Enter and Delete edit a document, as their windows' titles name them. */
export const EDITORS = wordsFor("editors");

/** Neighbouring menus and tabs that only such programs have. */
export const EDITOR_MENUS = wordsFor("editorMenus");

/** Screens on which Delete removes the selected file, message or entry. */
export const COLLECTIONS = wordsFor("collections");
