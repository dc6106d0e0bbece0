import { least } from "../core/describe/gui/boxes.ts";
import { plain, readsLike, readsWithin, wordCount } from "../core/describe/gui/wording.ts";

export interface Candidate {
  text: string;
  role: string;
}

/** A model that names a control means a button before a link, and anything before prose. */
const ROLE_COST: Record<string, number> = {
  button: 0,
  field: 1,
  checkbox: 1,
  menuitem: 1.5,
  link: 1.5,
  heading: 6,
  text: 6,
};
const FILLER =
  /^(?:(?:i|we|you) (?:would|will|should|need to) )?(?:click|press|tap|select|choose|answer)?(?: on)? ?(?:the )?|(?: (?:button|link|field|tab|option))$/g;

/** How badly a label fits a reply: 0 if it is the reply, and more if it is only quoted, mentioned, or begun by it. */
function misfit(reply: string, label: string): number {
  const [said, written] = [plain(reply), plain(label)];
  const bare = said.replace(FILLER, "");
  const quoted = [...reply.matchAll(/["“'‘*`]+([^"”'’*`]+)["”'’*`]+/g)].map((match) => plain(match[1] ?? ""));
  if (!written) return Number.POSITIVE_INFINITY;
  if (written === said || written === bare) return 0;
  if (quoted.includes(written)) return 0.5 + quoted.indexOf(written) / 10;
  if ([bare, ...quoted].some((text) => readsLike(text, written))) return 1;
  const mention = ` ${said} `.indexOf(` ${written} `);
  const lengthBonus = Math.min(wordCount(label), 5) / 10;
  // "To" and "No" are in many a sentence that does not mean them.
  const isChance = written.length <= 2 && !/\p{Script=Han}/u.test(written) && !reply.includes(` ${label}`);
  if (mention >= 0 && !isChance) return 3 - lengthBonus + mention / 1000;
  if (written.length >= 6 && readsWithin(written, said)) return 3.5 - lengthBonus;
  if (/\p{Script=Han}{2}/u.test(written) && said.includes(written)) return 3;
  return bare && ` ${written} `.includes(` ${bare} `) ? 4 + wordCount(label) / 10 : Number.POSITIVE_INFINITY;
}

/** The control that a model's reply names, despite slips of OCR and words around the label. */
export function bestLabel<T extends Candidate>(reply: string, candidates: readonly T[]): T | undefined {
  const scored = candidates.map((candidate) => {
    const roleCost = Object.hasOwn(ROLE_COST, candidate.role) ? ROLE_COST[candidate.role] : undefined;
    return { candidate, cost: misfit(reply, candidate.text) + (roleCost ?? 1.5) };
  });
  return least(
    scored.filter(({ cost }) => Number.isFinite(cost)),
    ({ cost }) => cost,
  )?.candidate;
}
