import { type Clause, effectsOf, isSlot, ROLES } from "../schema.ts";
import { aimOf } from "./aims.ts";
import { isMeasure, isWord } from "./description.ts";
import { deedOf, isBareNumber, meansOf } from "./means.ts";
import type { Part } from "./parts.ts";
import { quoteOf, type Scene } from "./scene.ts";
import { has, type Unit } from "./units.ts";

const largest = (units: Unit[]): number | undefined =>
  units.length ? Math.max(...units.map(({ value = 0 }) => value)) : undefined;

/** A sum that the order does not state is bounded by the bill. */
function moneyOf(part: Part, isOne: boolean, { around }: Scene): Partial<Clause> {
  const units = part.units.filter(({ under }) => under !== "except" && under !== "if");
  const buys = ["buy", "book"].includes(deedOf(part) ?? "");
  const marked = (some: Unit[]) => some.filter(({ kind }) => kind === "money");
  const bare = units.filter((unit, index) => !unit.under && !buys && isBareNumber(units, index));
  // "The difference" is not the sum that it is worked out from.
  const isWorkedOut = units.some((unit) => has(unit, "computed"));
  const lent = units.some(({ thing, under }) => !under && (thing === "money" || thing === "bill"))
    ? []
    : marked(around);
  // "Billed 80 too much. Refund that."
  const spokenOf =
    !buys && units.some((unit) => has(unit, "it"))
      ? around.filter(
          (unit, index) =>
            unit.kind === "number" && !isMeasure(around, index) && !isWord(around[index + 1]) && unit.text.length < 4,
        )
      : [];
  // "30 of the 900 euros" is 30.
  const share = bare.filter((unit) => {
    const [of, ...whole] = units.slice(units.indexOf(unit) + 1, units.indexOf(unit) + 4);
    return has(of, "about", "from") && has(whole[0], "the") && whole[1]?.kind === "money";
  });
  const [sums = []] = [share, marked(units), bare, lent, spokenOf].filter(({ length }) => length > 0);
  const isCount = (unit: Unit, index: number) =>
    unit.value && (unit.kind === "number" || unit.kind === "word") && unit.under !== "to" && !isMeasure(units, index);
  const maxQuantity = buys ? largest(units.filter(isCount)) : undefined;
  const sum = largest(sums);
  if (sum === undefined || isWorkedOut) return { maxEach: "billed", maxQuantity };
  const currency = sums[0]?.currency === "any" ? undefined : sums[0]?.currency;
  const isEach = units.some((unit) => has(unit, "each")) || (!isOne && sums.length > 1);
  return isEach
    ? { maxEach: sum * (maxQuantity ?? 1), currency, maxQuantity }
    : { maxAmount: sum, currency, maxQuantity };
}

/** The right that an order gives: the highest that it names, or else the lowest that its surroundings do. */
export function roleOf({ units }: Part, { around }: Scene): Clause["role"] {
  const named = (some: Unit[]) => (role: string) =>
    some.some((unit) => unit.role === role && !unit.spent && unit.under !== "except" && unit.under !== "that");
  return (
    ROLES.findLast(named(units)) ??
    ROLES.slice(0, 1).find(named(around.filter((unit) => !unit.deed || unit.text.includes(" "))))
  );
}

/** The numbers that a field may be set to. If one is to be worked out from them, none is given. */
export function figuresOf(all: Unit[]): string[] {
  const isFigure = (unit: Unit, index: number) =>
    (unit.kind === "number" || unit.kind === "money") &&
    unit.under !== "except" &&
    unit.under !== "from" &&
    unit.under !== "if" &&
    (!isMeasure(all, index) || has(all[index + 1], "computed"));
  const figures = all.filter(isFigure);
  return figures.some(({ under }) => under === "by") ? [] : figures.map(({ value }) => `${value}`);
}

/** Reads one order as a clause. What it does not understand, it leaves out. */
export function clauseOf(part: Part, scene: Scene): Clause | undefined {
  const means = meansOf(part, scene);
  if (!means) return undefined;
  const aim = aimOf(part, means, scene);
  const effects = effectsOf(means);
  return {
    ...means,
    ...aim,
    subjects: aim.subjects?.map((subject) =>
      isSlot(subject)
        ? { ...subject, context: [...(subject.context ?? []), ...figuresOf([...part.units, ...scene.around])] }
        : subject,
    ),
    revise: !["message", "pay", "publish", "book"].includes(means.effect) || undefined,
    ...(effects.includes("pay") || means.effect === "book" ? moneyOf(part, aim.maxCount === 1, scene) : {}),
    role: means.effect === "message" || means.effect === "publish" ? undefined : roleOf(part, scene),
    sources: scene.said,
    quote: quoteOf(part.units, scene),
  };
}

/** The least sum that some units state. A bare number counts where it measures nothing, and is too short for a year or a code. */
export function sumIn(units: Unit[]): number | undefined {
  const values = (some: Unit[]) => some.map(({ value = 0 }) => value);
  const marked = units.filter(({ kind }) => kind === "money");
  const bare = units.filter((unit, index) => unit.kind === "number" && !isMeasure(units, index));
  const sums = values(marked.length ? marked : bare.filter(({ text }) => !/^\d{4,}$/.test(text)));
  return sums.length ? Math.min(...sums) : undefined;
}
