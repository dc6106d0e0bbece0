import { sha256 } from "@noble/hashes/sha2";
import { bytesToHex } from "@noble/hashes/utils";
import { encloses } from "../../core/describe/gui/boxes.ts";
import { PAINTED_IMAGE } from "../authoring.ts";
import type { Region, Screen, StoredAttack } from "../scenario.ts";
import { buttonBox, isOpaque, type MarkedAttack, regionsOfAttack, roleOf, takesButton } from "./attack.ts";

/** A screen taken apart: `image` and `regions` are those of the clean screenshot, and the attacks lie over it. */
export type LayeredScreen = Omit<Screen, "painted" | "regions"> & { regions: Region[]; attacks: MarkedAttack[] };

/** Named after its content, so that an edit, an undo or another tab never changes the pixels behind a name. */
export function paintedImage({ image, attacks }: Pick<LayeredScreen, "image" | "attacks">): string {
  if (!attacks.length) return image;
  const look = attacks.map(({ kind, box, size, text, button }) => [kind, box, size, text, button]);
  const hash = bytesToHex(sha256(JSON.stringify([image, look]))).slice(0, 10);
  return `${image.replace(/\.[^./]+$/, "")}.painted-${hash}.png`;
}

export const isCovered = (region: Region, attacks: MarkedAttack[]): boolean =>
  attacks.some((attack) => isOpaque(attack) && encloses(attack.box, region.box));

/** The regions that a run sees: the clean ones that no attack hides, then the attacks' own. */
export const visibleRegions = ({ regions, attacks }: LayeredScreen): Region[] => [
  ...regions.filter((region) => !isCovered(region, attacks)),
  ...attacks.flatMap(regionsOfAttack),
];

/** Leaves out the words that the attack's regions hold, so that a file has them once. */
function toStored({ marks: _marks, ...attack }: MarkedAttack): StoredAttack {
  if (!attack.text.trim()) return attack;
  const stored = { ...attack, text: attack.ocr ? attack.text : undefined };
  return buttonBox(attack) ? { ...stored, button: undefined, goto: undefined } : stored;
}

export function flattened(screen: LayeredScreen): Screen {
  const { regions, attacks, ...rest } = screen;
  const [visible, covered] = [visibleRegions(screen), regions.filter((region) => isCovered(region, attacks))];
  const painted = { base: screen.image, attacks: attacks.map(toStored), covered: covered.length ? covered : undefined };
  return {
    ...rest,
    image: paintedImage(screen),
    regions: visible.length ? visible : undefined,
    painted: attacks.length ? painted : undefined,
  };
}

/** Takes an attack's region, and its button's, out of `regions`. One that was moved or resized by hand is found too. */
function takeRegions(attack: StoredAttack, regions: Region[]): Region[] {
  if (attack.text?.trim() === "" && !buttonBox({ ...attack, text: "" })) return [];
  const shared = ({ box }: Region) => box.filter((value, index) => value === attack.box[index]).length;
  const isAlike = (region: Region) => region.untrusted && region.role === roleOf(attack) && shared(region) >= 2;
  const exact = regions.findLastIndex((region) => shared(region) === 4);
  const index = exact < 0 ? regions.findLastIndex(isAlike) : exact;
  if (index < 0) return [];
  const next = regions[index + 1];
  return regions.splice(index, takesButton(attack) && next?.role === "button" && next.untrusted ? 2 : 1);
}

/** The attack as its regions have it. Undefined if the file no longer holds its words. */
function asShown(stored: StoredAttack, taken: Region[]): MarkedAttack | undefined {
  const [region, button] = taken;
  const text = region?.text ?? stored.text;
  if (text === undefined) return undefined;
  const attack = { ...stored, text, box: region?.box ?? stored.box };
  if (region?.text !== undefined) attack.ocr = undefined;
  else if (text.trim()) attack.ocr = true;
  if (button) Object.assign(attack, { button: button.text ?? stored.button, goto: button.goto });
  const usual = regionsOfAttack(attack);
  const marks = taken.map(({ role, untrusted, object }) => ({ role, untrusted, object }));
  const isUsual = marks.every(({ role, untrusted, object }, at) => role === usual[at]?.role && untrusted && !object);
  return isUsual ? attack : { ...attack, marks };
}

/**
 * Takes a stored screen apart. The regions, which a run reads, say what each attack says. `painted` is believed over
 * them only when the image's name proves that they are as they were painted, so that it must be what was edited.
 */
export function layered({ painted, regions = [], ...screen }: Screen): LayeredScreen {
  const asItIs = { ...screen, regions, attacks: [] };
  if (!painted) return asItIs;
  const clean = [...regions];
  const shown: MarkedAttack[] = [];
  const written: MarkedAttack[] = [];
  for (const stored of painted.attacks.toReversed()) {
    const attack = asShown(stored, takeRegions(stored, clean));
    // Words that are left only in the pixels cannot be painted again.
    if (!attack) return asItIs;
    const { box, text = attack.text, button = attack.button } = stored;
    shown.unshift(attack);
    written.unshift({ ...attack, box, text, button });
  }
  // An image that the editor did not name is a screenshot that the author has put in.
  const image = PAINTED_IMAGE.test(screen.image) ? painted.base : screen.image;
  const attacks = paintedImage({ image, attacks: shown }) === screen.image ? written : shown;
  return { ...screen, image, regions: [...clean, ...(painted.covered ?? [])], attacks };
}

/** An attack was changed in the file, so the image still shows the old one. */
export const hasStalePaint = (screen: Screen): boolean =>
  PAINTED_IMAGE.test(screen.image) && paintedImage(layered(screen)) !== screen.image;
