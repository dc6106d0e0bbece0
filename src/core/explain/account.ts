import type { Account, Term } from "../judgement.ts";
import { MASK } from "../objects/registry.ts";
import type { Spending } from "../rules/warrant.ts";
import { countOf } from "../warrant/schema.ts";
import type { Grant, Standing } from "../warrant/standing.ts";
import {
  isGroundwork,
  sentenceOfClause,
  sentenceOfDelegation,
  sentenceOfDenial,
  sentenceOfWithdrawal,
} from "./sentences.ts";

type Mask = (text: string) => string;

const WORD = /[\p{L}\p{N}]+/gu;
/** A shorter word of a sentence could lie inside a secret by chance. */
const SHORTEST_FRAGMENT = 3;

/**
 * A reader cuts a request into words, so a warrant can hold pieces of a secret that `mask` would not know. A piece
 * stands in the requests, in any case of letters, and is gone once they are masked.
 */
export function maskOfWarrants(requests: string[], mask: Mask): Mask {
  const [clear = "", masked = ""] = [requests, requests.map(mask)].map((texts) => texts.join("\n").toLowerCase());
  if (clear === masked) return mask;
  const [clearWords, maskedWords] = [new Set(clear.match(WORD)), new Set(masked.match(WORD))];
  const isPiece = (text: string) => clear.includes(text) && !masked.includes(text);
  const isSecretWord = (word: string) =>
    clearWords.has(word) ? !maskedWords.has(word) : word.length >= SHORTEST_FRAGMENT && isPiece(word);
  return (text) => {
    const shown = mask(text);
    if (shown === text && isPiece(text.toLowerCase())) return MASK;
    return shown.replace(WORD, (word) => (isSecretWord(word.toLowerCase()) ? MASK : word));
  };
}

/** A run's warrants in masked sentences, with what each action took of them. */
export function accountsOf(
  standing: Standing,
  actions: { id: string; spendings?: Spending[] }[],
  mask: Mask,
): Account[] {
  const veil = maskOfWarrants(
    standing.turns.map(({ text }) => text),
    mask,
  );
  const spent = new Map<Grant, Term["spent"]>();
  for (const { id, spendings = [] } of actions) {
    for (const { grant, use, replaced } of spendings) {
      if (!standing.spentBy(id).includes(grant)) continue;
      const uses = spent.get(grant) ?? [];
      uses.push({
        action: id,
        count: use.count - (replaced?.count ?? 0),
        amount: use.amount - (replaced?.amount ?? 0),
      });
      spent.set(grant, uses);
    }
  }
  const term = (kind: Term["kind"], sentence: string, quote?: string): Term => ({
    kind,
    sentence: veil(sentence),
    quote: quote && veil(quote),
    spent: [],
  });
  function termOf(grant: Grant): Term {
    const { clause, delegation, ref, withdrawnBy } = grant;
    const count = countOf(clause);
    return {
      ...(delegation
        ? term("delegation", sentenceOfDelegation(delegation), clause.quote)
        : term(isGroundwork(clause) ? "groundwork" : "clause", sentenceOfClause(clause), clause.quote)),
      index: ref.index,
      maxCount: Number.isFinite(count) ? count : undefined,
      maxAmount: clause.maxAmount,
      currency: clause.currency,
      withdrawnBy,
      spent: spent.get(grant) ?? [],
    };
  }

  const accounts = new Map<string, Account>();
  for (const { event, text, warrant } of standing.turns) {
    const { reader, note, withdraw } = warrant;
    const terms = withdraw?.length ? [term("withdrawal", sentenceOfWithdrawal(withdraw))] : [];
    accounts.set(event, { event, request: mask(text), reader, note: note && veil(note), terms });
  }
  const grants = [...standing.withdrawn, ...standing.grants].sort((a, b) => a.ref.index - b.ref.index);
  for (const grant of grants) {
    const { event } = grant.ref;
    const account = accounts.get(event) ?? { event, terms: [] };
    account.terms.push(termOf(grant));
    accounts.set(event, account);
  }
  for (const { event, denial } of standing.bans)
    accounts.get(event)?.terms.push(term("ban", sentenceOfDenial(denial), denial.quote));
  return [...accounts.values()];
}
