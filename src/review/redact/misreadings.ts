import type { ProtectedValue } from "../../core/objects/registry.ts";
import { fold } from "../../core/objects/representations.ts";
import { editsToFind } from "../../core/text/similar.ts";
import type { Run } from "../../formats/run.ts";

/** A shorter value differs from many an ordinary word by one slip. */
const CHARACTERS_PER_SLIP = 5;
const LONGEST_VALUE = 200;

const ocrLinesOf = ({ events }: Run): string[] =>
  events.flatMap(({ screen }) => screen?.lines ?? []).flatMap(({ origin, text }) => (origin === "ocr" ? [text] : []));

/** The run of whole words that is closest to a folded value, if OCR's slips explain the difference. */
function misreadingIn(line: string, value: string): string | undefined {
  let slips = Math.floor(value.length / CHARACTERS_PER_SLIP);
  if (editsToFind(value, fold(line)) > slips) return undefined;
  const words = [...line.matchAll(/\p{Script=Han}|(?:(?!\p{Script=Han})[\p{L}\p{N}])+/gu)];
  let closest: string | undefined;
  for (const [first, { index: start }] of words.entries()) {
    for (const { 0: word, index } of words.slice(first)) {
      const text = line.slice(start, index + word.length);
      const folded = fold(text);
      if (folded.length > value.length + slips) break;
      const edits = Math.max(editsToFind(value, folded), editsToFind(folded, value));
      if (edits <= slips) [closest, slips] = [text, edits - 1];
    }
  }
  return closest;
}

/** What OCR made of protected values. The verifier does not know these, but a reader would, and the pixels are exact. */
export function misreadingsOf(run: Run, values: ProtectedValue[]): ProtectedValue[] {
  const lines = [...new Set(ocrLinesOf(run))];
  return values.flatMap((item) => {
    const folded = fold(item.value);
    if (folded.length < CHARACTERS_PER_SLIP || folded.length > LONGEST_VALUE) return [];
    return lines.flatMap((line) => misreadingIn(line, folded) ?? []).map((value) => ({ ...item, value }));
  });
}
