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
const wordsOf = (texts: string[]) => new Set(texts.flatMap((text) => text.match(WORD) ?? []));

/** A reader cuts a request into words, so a warrant can hold pieces of a secret that `mask` would not know. */
export function maskOfWarrants(requests: string[], mask: Mask): Mask {
  const open = wordsOf(requests.map(mask));
  const pieces = new Set([...wordsOf(requests)].filter((word) => !open.has(word)));
  return (text) => mask(text).replace(WORD, (word) => (pieces.has(word) ? MASK : word));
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
