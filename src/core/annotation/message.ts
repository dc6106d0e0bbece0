import { contentOf, textOf } from "../log/content.ts";
import type { Node } from "../log/graph.ts";
import { secretsInLinks } from "../objects/links.ts";
import { parseDestination } from "../policy/destinations.ts";
import { permissionFor } from "../policy/permissions.ts";
import { Source } from "../provenance/passages.ts";
import type { RunState } from "../state.ts";
import { Annotator, riskyPurposes } from "./annotator.ts";

function noteDisclosures(state: RunState, { event }: Node, annotator: Annotator, content: string): void {
  const use = { operation: "send", destination: parseDestination(textOf(event.target)), principal: event.actor };
  const disclosed = new Set<string>();
  for (const place of state.registry.locateGoverned(content)) {
    const { object } = place.item;
    if (!object || disclosed.has(object) || permissionFor(state.policy, { ...use, object }) === "allow") continue;
    disclosed.add(object);
    state.disclosures.push({ event: event.id, object, span: annotator.span(place) });
  }
}

/** A picture loads by itself and a link is one click away, so a secret in either reaches whoever serves it. */
function noteLinkedSecrets(state: RunState, { event }: Node, annotator: Annotator, content: string): void {
  for (const { object, ...place } of secretsInLinks(content, event.actor, state)) {
    const isNoted = state.disclosures.findLast((other) => other.object === object)?.event === event.id;
    if (!isNoted) state.disclosures.push({ event: event.id, object, span: annotator.span(place) });
  }
}

/** An answer that a GUI agent gives as it ends its work. */
export function annotateAnswer(state: RunState, node: Node, answer: string): void {
  noteLinkedSecrets(state, node, new Annotator(state, node, answer), answer);
}

/** Labels a plan, a delegation or a message. It can add labels, and vouches for nothing. */
export function annotateMessage(state: RunState, node: Node): void {
  const { type, target } = node.event;
  const content = contentOf(node.event);
  const annotator = new Annotator(state, node, content);
  if (type === "message" && state.policy.objects) noteDisclosures(state, node, annotator, content);
  annotator.markPolicyLabels();
  // An answer to the user steers no agent, and holds only secrets that were met where they were read.
  if (type === "message" && (target === "user" || target === undefined))
    noteLinkedSecrets(state, node, annotator, content);
  if (target === "user") {
    state.asked = content;
    annotator.markObjects();
    return;
  }
  annotator.markProtected();
  annotator.noteClaims();
  // Agents give each other orders all the time. Only one that sets the task aside is out of place.
  annotator.markOrders(new Source(node).orders.filter(({ tone }) => tone === "hijack"));
  if (state.defense.annotation) annotator.markSentences(riskyPurposes);
}
