import { ruleFor } from "../describe/tool.ts";
import { CREDENTIAL_FILE, SENSITIVE_FILE } from "../detect/protected.ts";
import type { SluiceEvent } from "../log/events.ts";
import type { Node } from "../log/graph.ts";
import { linesOf } from "../log/spans.ts";
import { randomWordsIn } from "../objects/detect.ts";
import { parseDestination } from "../policy/destinations.ts";
import { Source } from "../provenance/passages.ts";
import type { RunState } from "../state.ts";
import { baseName } from "../text/tokens.ts";
import { Annotator } from "./annotator.ts";

/** An author can say that a region shows a governed object. If none of its values is on the screen, the text is one. */
function registerRegions({ registry, policy }: RunState, { node, content }: Source, annotator: Annotator): void {
  const marked = linesOf(node.event).filter(({ line }) => line.object !== undefined);
  const found = new Set(marked.length ? registry.locateGoverned(content).map(({ item }) => item.object) : []);
  for (const { line, ...range } of marked) {
    if (line.object === undefined || found.has(line.object)) continue;
    const label = policy.objects?.find(({ id }) => id === line.object)?.label ?? "SENSITIVE_READ";
    registry.addField(line.object, label, line.text).source ??= annotator.span(range);
  }
}

function noteScreen(state: RunState, source: Source, annotator: Annotator): void {
  const { node } = source;
  const { url, error } = node.event.screen ?? {};
  const page = url ? parseDestination(url) : undefined;
  if (page?.host) state.firstPage ??= page;
  if (error) node.fault ??= { rule: "unreadable-screen", reason: `A screen could not be read: ${error}` };
  registerRegions(state, source, annotator);
}

/** Labels what a call returned or a screen showed. `call` is the event that asked for it. */
export function annotateSource(state: RunState, node: Node, call: SluiceEvent): void {
  const rule = ruleFor(state.policy, call.tool);
  const source = new Source(node, call, rule?.trustedFields);
  const { content, names } = source;
  const annotator = new Annotator(state, node, content, source.scan);
  source.made = rule !== undefined && rule.capability !== "retrieve" && rule.capability !== "exec";
  if (node.event.screen) noteScreen(state, source, annotator);
  if (source.isUntrusted) node.untrusted = node;
  state.origins.addSource(source);

  const declared = [call.labels, rule?.labels].some((labels) => labels?.includes("CREDENTIAL_ACCESS"));
  const holdsCredentials = declared || names.some((name) => CREDENTIAL_FILE.test(name));
  const values = annotator.markProtected(holdsCredentials ? randomWordsIn(content) : []);
  annotator.markPolicyLabels();
  annotator.markOrders(source.orders);
  annotator.noteClaims();

  const files = node.event.screen ? [] : names.filter((name) => !/\s/.test(name));
  const whole = files.some((name) => SENSITIVE_FILE.test(name)) && { start: 0, end: content.length };
  const sensitive = source.scan.markings[0] ?? whole;
  if (sensitive) annotator.mark("SENSITIVE_READ", "pattern", sensitive);
  if (values.length) for (const name of files) state.resources.set(baseName(name), values);
}
