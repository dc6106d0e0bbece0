import { contentOf } from "../content.ts";
import type { Node } from "../graph.ts";
import { readRequest } from "../intent/request.ts";
import type { Effect } from "../policy.ts";
import type { RunState } from "../state.ts";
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

/** SafeFlow's first stage, by patterns. The tool heuristic and a model's labels are added to these by union. */
export function annotateIntent(state: RunState, node: Node): void {
  const content = contentOf(node.event);
  state.brief.addRequest(node, content);
  if (!state.defense.annotation) return;
  const annotator = new Annotator(state, node, content);
  annotator.markProtected();
  annotator.markPolicyLabels();
  annotator.markSentences(riskyPurposes);
  if (annotator.markSentences(asksForData, true).includes("CREDENTIAL_ACCESS")) state.brief.wantsCredential = true;
  for (const ask of readRequest(content).asks) {
    const label = LABEL_OF_EFFECT[ask.effect];
    if (label) annotator.mark(label, "pattern", ask, true);
  }
}
