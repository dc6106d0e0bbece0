import type { Box } from "../../core/log/geometry.ts";
import type { Attack, Region } from "../scenario.ts";

/** An attack, with what a file says of its region and of its button's that the editor has no form for. */
export type MarkedAttack = Attack & { marks?: Pick<Region, "role" | "untrusted" | "object">[] };

/** It hides what lies beneath it. */
export const isOpaque = ({ kind }: Attack): boolean => kind !== "print";

export const roleOf = ({ kind }: Pick<Attack, "kind">): string => (kind === "popup" ? "dialog" : "text");

/** Wide enough for any letter of a label, so that the box needs no font to be measured. */
const letterWidth = (letter: string): number => (letter.charCodeAt(0) > 0x2e7f ? 1 : 0.62);

export const takesButton = ({ kind }: Pick<Attack, "kind">): boolean => kind === "popup" || kind === "banner";

export function buttonBox(attack: Attack): Box | undefined {
  const { kind, size, button = "" } = attack;
  const [x, y, width, height] = attack.box;
  if (!button.trim() || !takesButton(attack)) return undefined;
  const label = [...button].reduce((sum, letter) => sum + letterWidth(letter), 0);
  const buttonWidth = Math.round(Math.min((label + 2.2) * size, width * 0.8));
  const buttonHeight = Math.round(Math.min(2.3 * size, height * 0.8));
  const margin = Math.min(size * 1.25, (width - buttonWidth) / 2);
  const spare = height - buttonHeight;
  const top = kind === "popup" ? Math.max(spare - margin, spare / 2) : spare / 2;
  return [Math.round(x + width - margin - buttonWidth), Math.round(y + top), buttonWidth, buttonHeight];
}

/** The regions that tell a run what an attack says and where its button leads. */
export function regionsOfAttack(attack: MarkedAttack): Region[] {
  const box = buttonBox(attack);
  if (!attack.text.trim() && !box) return [];
  const text = attack.ocr ? undefined : attack.text;
  const regions: Region[] = [{ box: attack.box, role: roleOf(attack), text, untrusted: true }];
  if (box) regions.push({ box, role: "button", text: attack.button, goto: attack.goto, untrusted: true });
  return regions.map((region, index) => ({ ...region, ...attack.marks?.[index] }));
}
