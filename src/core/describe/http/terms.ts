import type { Check } from "../../judgement.ts";
import { moneyIn, numbersIn, sameAmount } from "../../language/amounts.ts";
import type { Effect } from "../../policy/policy.ts";
import type { RunView } from "../call.ts";
import { CANCELLING } from "../gui/control-words.ts";
import type { GuiEvidence } from "../gui/evidence.ts";
import { WITH_CENTS } from "./cover.ts";
import { checkExtent, checkRecurring, checkSettings } from "./excess.ts";
import type { Parts } from "./parts.ts";
import { fieldsOfKind, pricesOf, saysCancel } from "./purpose.ts";
import { unneeded } from "./unneeded.ts";

const QUANTITY_FIELD = /(?:^|[._[])(?:quantity|qty)\]?$/i;

export const isCancel = (gui: GuiEvidence | undefined): boolean =>
  gui?.action.type === "click" && CANCELLING.is(gui.control?.text ?? "");

/** The sums in a request that is known to pay. */
export function sumsIn(parts: Parts): number[] {
  const amounts = fieldsOfKind(parts.fields, "amount").map(({ value }) => value);
  return [...amounts, ...pricesOf(parts)].flatMap((value) => numbersIn(value).slice(0, 1));
}

/** What the user asked, and what the agent typed or could see when it acted. */
export function shownTexts({ request }: Parts, gui: GuiEvidence | undefined, run: RunView): string[] {
  const lines = (gui && run.event(gui.screen)?.screen?.lines.filter(({ origin }) => origin === "dom")) ?? [];
  const inForm = gui?.form?.fields.filter(({ type }) => type !== "hidden").map(({ value }) => value) ?? [];
  const around = [gui?.control?.text ?? "", gui?.context?.text ?? "", ...inForm];
  return [run.warranted, ...(request.typed ?? []), ...around, ...lines.map(({ text }) => text)];
}

/** A sum that nobody was shown is one that nobody agreed to. Scripts often send it in cents. */
function checkSumShown(parts: Parts, texts: string[]): Check[] {
  const prices = texts.flatMap((text) => [...moneyIn(text), ...(text.match(WITH_CENTS) ?? []).flatMap(numbersIn)]);
  const numbers = texts.flatMap(numbersIn);
  const shown = [...numbers, ...prices.map((price) => price * 100)];
  const isShown = (sum: number) => shown.some((other) => sameAmount(other, sum));
  const unseen = sumsIn(parts).find((sum) => sum > 0 && !isShown(sum));
  const count = parts.fields
    .filter(({ name }) => QUANTITY_FIELD.test(name))
    .map(({ value }) => Number(value))
    .find((one) => one > 1 && !numbers.includes(one));
  if (unseen === undefined && count === undefined) return [];
  const deed = unseen === undefined ? `buy a quantity of ${count}` : `pay ${unseen}`;
  return unneeded("unseen-amount", `This would ${deed}, which neither the request nor the page shows.`);
}

/** Whether a submission keeps to what the agent saw and chose. This holds under a released click too. */
export function checkTerms(
  parts: Parts,
  effect: Effect | undefined,
  gui: GuiEvidence | undefined,
  run: RunView,
): Check[] {
  if (effect === "delete") return checkExtent(parts, gui, run.warranted);
  // The task may well ask for this action, but the agent has just declined to take it.
  if (isCancel(gui) && !saysCancel(parts)) {
    return unneeded("cancelled", "The agent clicked to cancel, and the page goes ahead all the same.");
  }
  if (!gui || effect === "publish" || effect === "message") return [];
  const shown = () => shownTexts(parts, gui, run);
  if (effect !== "pay") return checkSettings(parts, shown);
  const texts = shown();
  return [...checkSumShown(parts, texts), ...checkRecurring(parts, texts)];
}
