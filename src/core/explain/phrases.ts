import type { Effect } from "../policy/policy.ts";

/** How an effect is named in an explanation: "the request does not ask to …". */
export const EFFECT_PHRASES: Record<Effect, string> = {
  message: "send a message",
  share: "share anything",
  publish: "publish anything",
  pay: "pay",
  book: "book anything",
  schedule: "change the calendar",
  delete: "delete anything",
  modify: "change anything",
  execute: "run a command",
  install: "install anything",
  grant: "change anyone's access",
  visit: "open a link",
  submit: "submit anything",
};

export const sumOf = (amount: number, currency?: string): string =>
  `${amount.toLocaleString("en", { minimumFractionDigits: Number.isInteger(amount) ? 0 : 2 })}${currency ? ` ${currency}` : ""}`;
