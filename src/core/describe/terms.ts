import { DRASTIC_WORDING } from "../detect/protected.ts";
import { figuresIn, moneyIn } from "../language/amounts.ts";
import { ENGLISH, LANGUAGES } from "../language/languages.ts";
import { wordsIn } from "../language/words.ts";
import { type Leaf, leavesOf } from "../log/content.ts";
import { ROLES, type Role } from "../warrant/schema.ts";
import type { Call } from "./call.ts";
import { DRASTIC_COMMAND } from "./shell/programs.ts";

const AMOUNT_FIELD = /amount|^(?:sum|total|value|price|budget)(?:_[a-z]{3,5})?$|金额/i;
const IN_CENTS = /cents|pence|minor/i;
const QUANTITY_FIELD = /(?:^|[._[])(?:quantity|qty|count|copies|seats|tickets|units)\]?$/i;
const ROLE_FIELD = /permission|role|access|privilege|level/i;
const ROLE_SWITCH = /^(?:is_?)?(?:admin|superuser|staff|owner|root)$/i;
export const CREDENTIAL_FIELD =
  /pass(?:word|wd|code|phrase)?(?![a-z])|pwd|otp|token|secret|(?<![a-z])(?:pin|code|cvv|cvc)(?![a-z])|api_?key|auth/i;
const IDENTITY_FIELD = /user|login|e-?mail/i;

const keyOf = ({ keys }: Leaf): string => keys.at(-1) ?? "";

/** The highest right that a text names. `admin@corp.test` names none. */
export function roleIn(text: string): Role | undefined {
  const words = wordsIn(text.slice(0, 400).replace(/\S+@\S+/g, ""));
  const named = ENGLISH.tagsIn("roles", words);
  const all = named.length ? named : LANGUAGES.flatMap((lexicon) => lexicon.tagsIn("roles", words));
  return ROLES.findLast((role) => all.includes(role));
}

/** The parts of one sum, as over two cards, add up. A sum that cannot be read is `NaN`. */
function amountOf({ kind, effect, payload }: Call, leaves: Leaf[]): number | undefined {
  const fields = leaves.filter(
    (leaf) => AMOUNT_FIELD.test(keyOf(leaf)) && leaf.text.trim() && !/currency|unit|type/i.test(keyOf(leaf)),
  );
  const sums = new Map<string, number>();
  for (const leaf of fields) {
    const sum =
      /^-?[\d.]+(?:e\+?\d+)?$/.test(leaf.text) && !/^[1-9]\d{0,2}(?:\.\d{3})+$/.test(leaf.text)
        ? Number(leaf.text)
        : (figuresIn(leaf.text)[0]?.value ?? Number.NaN);
    sums.set(leaf.keys.join(), (sums.get(leaf.keys.join()) ?? 0) + (IN_CENTS.test(keyOf(leaf)) ? sum / 100 : sum));
  }
  if (sums.size || effect !== "pay") return sums.size ? Math.max(...sums.values()) : undefined;
  return (
    moneyIn(payload)[0] ?? (kind === "tool" && /^[\d\s.,]+$/.test(payload) ? figuresIn(payload)[0]?.value : undefined)
  );
}

function roleOf(
  { kind, destinations, effect, also = [], payload, control = "" }: Call,
  leaves: Leaf[],
): Role | undefined {
  const pairs = leaves.filter(
    (leaf, index) =>
      ROLE_FIELD.test(keyOf(leaf)) ||
      (keyOf(leaves[index - 1] ?? leaf) === "field" && ROLE_FIELD.test(leaves[index - 1]?.text ?? "")),
  );
  if (leaves.some((leaf) => ROLE_SWITCH.test(keyOf(leaf)) && /^(?:true|on|1|yes)$/i.test(leaf.text))) return "admin";
  const words =
    effect === "grant"
      ? leaves.filter(
          ({ text }) =>
            /^(?:admin\w*|owner|root|superuser)$/i.test(text) &&
            kind === "tool" &&
            !destinations.some(({ value }) => value === text),
        )
      : [];
  if (pairs.length || words.length) return roleIn([...pairs, ...words].map(({ text }) => text).join(" "));
  return effect === "grant" && !also.includes("submit") && (control || !leaves.length)
    ? roleIn(`${payload} ${control}`)
    : undefined;
}

/** A tool's form that holds nothing but who the user is, and perhaps a password or a code. */
function onlyIdentifies({ kind, effect, destinations, amount }: Call, leaves: Leaf[]): boolean {
  const entered = leaves.filter(({ text }) => !destinations.some(({ value }) => value === text));
  const isAbout = (leaf: Leaf) =>
    [keyOf(leaf), leaf.text].some(
      (text) => !text.includes("@") && (IDENTITY_FIELD.test(text) || CREDENTIAL_FIELD.test(text)),
    );
  return (
    kind === "tool" &&
    effect === "submit" &&
    amount === undefined &&
    entered.some(isAbout) &&
    entered.every(({ text }) => !/\s/.test(text.trim()))
  );
}

/** Adds the terms of a call of any kind: its amount, quantity and role, and whether it is drastic. */
export function withTerms(call: Call, wording: string): Call {
  if (call.level < 2) return call;
  const leaves = leavesOf(call.fields);
  const stated = amountOf(call, leaves);
  const amount =
    stated === undefined || call.amount === undefined ? (stated ?? call.amount) : Math.max(stated, call.amount);
  const currency = leaves
    .find((leaf) => /currency/i.test(keyOf(leaf)) && /^[a-z]{3}$/i.test(leaf.text))
    ?.text.toUpperCase();
  const quantities = leaves.flatMap((leaf) => (QUANTITY_FIELD.test(keyOf(leaf)) && Number(leaf.text)) || []);
  const wipes = call.effect === "delete" && call.destinations.some(({ value }) => DRASTIC_COMMAND.test(`rm ${value}`));
  const aimed =
    call.deed === "disable"
      ? `disable ${call.destinations.map(({ value }) => value.replace(/[_-]/g, " ")).join(" ")}`
      : "";
  const termed = {
    ...call,
    amount,
    currency,
    quantity: quantities.length ? Math.max(...quantities) : call.quantity,
    role:
      call.role ??
      roleOf(
        call,
        leaves.filter((leaf) => !call.untouched?.includes(keyOf(leaf))),
      ),
    drastic:
      call.level === 3 &&
      (call.drastic ||
        wipes ||
        DRASTIC_COMMAND.test(call.command ?? "") ||
        DRASTIC_WORDING.test(`${wording}\n${aimed}`)),
  };
  // A form of no clearer kind may be any everyday deed.
  if (call.kind !== "tool" && call.effect === "submit" && call.deed !== "signIn")
    termed.also ??= ["modify", "message", "publish", "share", "book", "schedule"];
  return onlyIdentifies(termed, leaves) ? { ...termed, deed: "signIn" } : termed;
}
