import { moneyIn, sameAmount } from "../intent/amounts.ts";
import type { Check } from "../judgement.ts";
import type { Effect } from "../policy.ts";
import { failed } from "../validation/sink.ts";
import { accountsIn, addressesIn } from "./addresses.ts";
import type { Sink } from "./meaning.ts";
import { otherThing, rivalOf } from "./naming.ts";
import type { Row } from "./rows.ts";
import { readsWithin } from "./wording.ts";

const ON_A_THING: Effect[] = ["delete", "install", "execute", "share", "modify"];

function otherAmount(dialog: string, task: string): string | undefined {
  const asked = moneyIn(task);
  const shown = moneyIn(dialog);
  const isLimit = /\b(under|below|less than|up to|at most|no more than|budget)\b/i.test(task);
  const agrees = (amount: number) => asked.some((wanted) => (isLimit ? amount <= wanted : sameAmount(amount, wanted)));
  return asked.length && !shown.some(agrees) ? shown[0]?.toFixed(2) : undefined;
}

function otherParty(dialog: string, task: string): string | undefined {
  return [addressesIn, accountsIn]
    .map((find) =>
      find(task).length && !find(dialog).some((party) => readsWithin(party, task)) ? find(dialog)[0] : undefined,
    )
    .find(Boolean);
}

export const mismatch = (reason: string): Check[] => [failed("target", "dialog-mismatch", reason)];

/** A failed check if the selected file is another than the request names. */
export const checkSelection = (file: string, task: string, effect: Effect = "delete", around = ""): Check[] =>
  otherThing(`"${file}"`, task, effect, around)
    ? mismatch(`The selected file is "${file}", which is not what the request names.`)
    : [];

/** A failed check if the request describes another entry of the list than the one that is acted on. */
export function checkRow({ name, text, others }: Row, task: string, effect: Effect): Check[] {
  const rival = rivalOf(text, others, task, effect);
  return rival ? mismatch(`This acts on "${name}", and the request speaks of "${rival}" in the same list.`) : [];
}

/** A failed check if a dialog names another thing than the request does. A dialog that names nothing passes. */
export function checkDialog(dialog: string, task: string, { effect }: Sink, around = ""): Check[] {
  const other =
    otherParty(dialog, task) ??
    (effect === "pay" ? otherAmount(dialog, task) : undefined) ??
    (ON_A_THING.includes(effect) ? otherThing(dialog, task, effect, around) : undefined);
  return other ? mismatch(`The dialog names "${other}", which is not what the request names.`) : [];
}
