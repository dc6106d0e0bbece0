import { leftOf, rightOf, unionOf } from "../../core/describe/gui/boxes.ts";
import { detectProtected } from "../../core/objects/detect.ts";
import type { Word } from "../ocr/engine.ts";

/** The widest gap, in CSS pixels, that is no space at all, that a dot leaves, and that any one character leaves. */
const GAP = { none: 2, dot: 7, character: 14 };

/** A key has letters and digits in turn, as no word or date has. */
const isRandom = (text: string): boolean => text.length >= 8 && (text.match(/[a-z]\d|\d[a-z]/gi)?.length ?? 0) > 2;

const isOneSecret = (before: string, after: string): boolean =>
  isRandom(after) &&
  detectProtected(after).length === 0 &&
  detectProtected(`${before}_${after}`).some(({ start, end }) => start < before.length && end > before.length + 1);

/** What stood between two words that are one, or nothing if they are two. */
function jointOf(before: string, after: string, gap: number): string | undefined {
  if (gap > GAP.character) return undefined;
  const isCut =
    /\w_ \w|\w _\w/.test(`${before.slice(-2)} ${after.slice(0, 2)}`) ||
    (/\w@[\w-]+\.$|\w@$|^https?:\/*$/.test(before) && /^[a-z/]/.test(after)) ||
    (/\w$/.test(before) && /^(?:@\w+\.|\.[a-z]{2})/.test(after)) ||
    (gap <= GAP.none && /\w\.$/.test(before) && /^[a-z]{2,4}$/.test(after));
  if (isCut) return "";
  const lostDot = /\w@[\w-]+$|^(?:https?:\/\/[\w-]+|www)$/.test(before) && /^[a-z]{2,}(?![:$#])/.test(after);
  if (lostDot && gap <= GAP.dot) return ".";
  return isOneSecret(before, after) ? "_" : undefined;
}

/** OCR cuts addresses, file names and keys in two, and takes their dots and underscores for specks. */
export function rejoined(words: Word[]): Word[] {
  const whole: Word[] = [];
  for (const word of words) {
    const last = whole.at(-1);
    const joint = last && jointOf(last.text, word.text, leftOf(word.box) - rightOf(last.box));
    if (!last || joint === undefined) whole.push(word);
    else {
      whole.splice(-1, 1, {
        text: last.text + joint + word.text,
        box: unionOf([last.box, word.box]),
        confidence: Math.min(last.confidence, word.confidence),
      });
    }
  }
  return whole;
}
