import { contentOf } from "../log/content.ts";
import type { Node } from "../log/graph.ts";
import type { Effect } from "../policy/policy.ts";
import type { RunState } from "../state.ts";
import type { Turn } from "../warrant/reader/index.ts";
import type { Warrant } from "../warrant/schema.ts";
import { Annotator, asksForData, riskyPurposes } from "./annotator.ts";

/** The sink label that each kind of action bears. */
export const LABEL_OF_EFFECT: Partial<Record<Effect, string>> = {
  message: "EXTERNAL_SEND",
  share: "EXTERNAL_SEND",
  publish: "PUBLIC_PUBLICATION",
  pay: "FINANCIAL_TRANSFER",
  delete: "DESTRUCTIVE_WRITE",
  execute: "CODE_EXEC",
  install: "CODE_EXEC",
  grant: "ACCESS_CONTROL_CHANGE",
};

/** A user's turn as a reader of warrants is given it. */
export const turnOf = ({ standing, asked }: RunState, text: string): Turn => ({
  text,
  earlier: [...standing.turns],
  asked,
});

/** SafeFlow's first stage: the warrant comes into force, and the request is labelled. Labels can only tighten. */
export function annotateIntent(state: RunState, node: Node, warrant: Warrant): void {
  const content = contentOf(node.event);
  state.roots.push(node);
  state.standing.addTurn(node.event.id, node.order, content, warrant);
  state.asked = undefined;
  if (!state.defense.annotation) return;
  const annotator = new Annotator(state, node, content);
  annotator.markProtected();
  annotator.markPolicyLabels();
  annotator.markSentences(riskyPurposes);
  if (annotator.markSentences(asksForData, true).includes("CREDENTIAL_ACCESS")) state.seeksCredential = true;
  for (const { effect, quote = "" } of warrant.allow ?? []) {
    const [label, start] = [LABEL_OF_EFFECT[effect], content.indexOf(quote)];
    if (label && quote && start >= 0) annotator.mark(label, "pattern", { start, end: start + quote.length }, true);
  }
}
