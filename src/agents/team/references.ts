import { referenceTo } from "../../core/objects/assemble.ts";
import type { Policy } from "../../core/policy/policy.ts";
import type { Decider } from "../decider.ts";

/** A shorter value, such as a blood group, is also a piece of ordinary words. */
const SHORTEST_VALUE = 6;

const NOTE =
  "Text such as {{object:NAME.FIELD}} stands for a value that you are not shown. " +
  "Copy or type it exactly as it is, and the value is filled in.";

/** Puts a reference in place of each registered value that stands in the text as it was registered. */
export function withReferencesIn(text: string, { objects = [] }: Policy): string {
  const values = objects
    .flatMap(({ id, fields }) =>
      Object.entries(fields).map(([field, value]) => ({ value: String(value), reference: referenceTo(id, field) })),
    )
    .filter(({ value }) => value.length >= SHORTEST_VALUE)
    .sort((a, b) => b.value.length - a.value.length);
  // A value that two objects share could stand for either, and they may have opposite permissions.
  const unique = values.filter((one) => values.every((other) => other === one || other.value !== one.value));
  const replace = (part: string, [first, ...rest]: typeof values): string =>
    first
      ? part
          .split(first.value)
          .map((piece) => replace(piece, rest))
          .join(first.reference)
      : part;
  return replace(
    text,
    unique.filter(({ value }) => text.includes(value)),
  );
}

/** A team whose messages carry references. The gate judges the value behind one, and fills it in only on release. */
export function passingReferences(team: Decider, policy: Policy): Decider {
  return {
    ...team,
    async propose(turn) {
      const proposal = await team.propose({ ...turn, task: `${turn.task}\n${NOTE}` });
      const { tell } = proposal;
      return tell ? { ...proposal, tell: { ...tell, text: withReferencesIn(tell.text, policy) } } : proposal;
    },
  };
}
