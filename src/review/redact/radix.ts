import { asBytes, type Codec, GAP } from "./layer.ts";

export interface Radix {
  bits: number;
  /** A run of digits, and of what may stand between them. */
  run: RegExp;
  /** The digits in such a run. A match of more than one character is a prefix such as `0x`. */
  digit: RegExp;
  worth(digit: string): number;
  /** The digits by value, in the style of this run. */
  alphabet(run: string): string;
}

const SEXTETS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789";

export const BASE64: Radix = {
  bits: 6,
  run: /[\w+/-][\w+/\s\p{Default_Ignorable_Code_Point}-]{3,}/gu,
  digit: /[\w+/-]/g,
  worth: (digit) => (digit === "-" ? 62 : digit === "_" ? 63 : `${SEXTETS}+/`.indexOf(digit)),
  alphabet: (run) => SEXTETS + (/[+/]/.test(run) || !/[_-]/.test(run) ? "+/" : "-_"),
};

export const HEX: Radix = {
  bits: 4,
  run: /(?:[0\\]x|[0-9a-f:,.\s\p{Default_Ignorable_Code_Point}-]){8,}/giu,
  digit: /[0\\]x|[0-9a-f]/gi,
  worth: (digit) => Number.parseInt(digit, 16),
  alphabet: (run) => (run.split(/[A-F]/).length > run.split(/[a-f]/).length ? "0123456789ABCDEF" : "0123456789abcdef"),
};

function regroup(values: number[], from: number, to: number): number[] {
  const groups: number[] = [];
  let [buffer, held] = [0, 0];
  for (const value of values) {
    buffer = ((buffer << from) | value) & 0xffff;
    for (held += from; held >= to; held -= to) groups.push((buffer >> (held - to)) & ((1 << to) - 1));
  }
  return groups;
}

/** The bytes of every run, read from its digit number `offset`, since an encoded value can start anywhere. */
export function bytesOf({ bits, run, digit, worth, alphabet }: Radix, offset: number): Codec {
  return (text) => {
    const runs = [...text.matchAll(run)].map((match) => {
      const digits = [...match[0].matchAll(digit)].filter(([found]) => found.length === 1).slice(offset);
      const values = digits.map(([found]) => worth(found));
      const bytes = regroup(values, bits, 8).map((byte) => String.fromCharCode(byte));
      return { match, places: digits.map(({ index }) => match.index + index), values, bytes: bytes.join("") };
    });
    function write(changed: string): string {
      const units = text.split("");
      let start = 0;
      for (const { match, places, values, bytes } of runs) {
        const after = changed.slice(start, start + bytes.length);
        start += bytes.length + GAP.length;
        if (after === bytes) continue;
        // The last digit can hold bits beyond the last whole byte.
        const [spare = 0] = regroup([...values, 0, 0], bits, 8).slice(bytes.length);
        const digits = alphabet(match[0]);
        for (const [index, value] of regroup([...asBytes(after), spare], 8, bits).entries()) {
          const place = places[index];
          if (place !== undefined && value !== values[index]) units[place] = digits.charAt(value);
        }
      }
      return units.join("");
    }
    return { text: runs.map(({ bytes }) => bytes).join(GAP), write };
  };
}
