import { detectProtected } from "../../core/objects/detect.ts";
import type { ProtectedValue } from "../../core/objects/registry.ts";
import { fold } from "../../core/objects/representations.ts";
import { Letters } from "./letters.ts";

/** A character is replaced from the first range that holds it, and otherwise by a Latin letter. */
const ALPHABETS = ["09", "az", "αω", "ая", "את", "اي", "कह", "กฮ", "ぁん", "ァン", "一龥", "ᄀᄒ", "ᅡᅵ", "ᆨᇂ"];
const HEX_LETTERS = "af";
const MAIL_DOMAIN = /(?<=^[^\s@]+@)[\w-]+(?:\.[\w-]+)+$/;
/** Enough to meet a check digit by chance. */
const DRAWS = 200;
const LONGEST_PREFIX = 12;

function randomBelow(limit: number): number {
  const [number = 0] = crypto.getRandomValues(new Uint32Array(1));
  return number % limit;
}

function another(character: string, isHex: boolean): string {
  const ranges = isHex ? [HEX_LETTERS, ...ALPHABETS] : ALPHABETS;
  const range = ranges.find((ends) => character >= ends.charAt(0) && character <= ends.charAt(1)) ?? "az";
  const [low, high] = [range.charCodeAt(0), range.charCodeAt(1)];
  while (true) {
    const drawn = String.fromCharCode(low + randomBelow(high - low + 1));
    // A zero would be lost at either end of a JSON number.
    if (drawn !== character && drawn !== "0" && fold(drawn) === drawn) return drawn;
  }
}

const shapeOf = (text: string): string =>
  detectProtected(text)
    .map(({ label, start, end }) => `${label} ${start} ${end}`)
    .join();

/**
 * A random value of the same shape. `begun` is the value with the parts that it shares with others already swapped.
 * What the verifier recognises by shape, such as a key's prefix or a card's check digit, still holds for the stand-in.
 */
export function drawStandIn({ value, label }: ProtectedValue, begun: string): string {
  const letters = new Letters(value);
  const original = letters.folded.split("");
  const shared = new Letters(begun).folded;
  const isHex = /^[\da-f]{16,}$/.test(letters.folded);
  // Scope is decided by an address's domain.
  const domain = label === "CREDENTIAL_ACCESS" ? "" : fold(MAIL_DOMAIN.exec(value)?.[0] ?? "");

  function draw(prefix: number): string {
    const changes = original.slice(0, original.length - domain.length).map((character, at): [number, string] => {
      if (shared.charAt(at) !== character) return [at, shared.charAt(at)];
      return [at, at < prefix ? character : another(character, isHex)];
    });
    return letters.write(new Map(changes));
  }

  const shape = shapeOf(value);
  for (let prefix = 0; shape && prefix <= LONGEST_PREFIX && prefix * 3 < original.length; prefix++) {
    for (let attempt = 0; attempt < DRAWS; attempt++) {
      const standIn = draw(prefix);
      if (shapeOf(standIn) === shape) return standIn;
    }
  }
  return draw(0);
}
