import { ruleFor } from "./capabilities.ts";
import { contentOf, textOf } from "./content.ts";
import { parseDestination, siteOf } from "./destinations.ts";
import type { SluiceEvent } from "./events.ts";
import { addMark, type Node } from "./graph.ts";
import type { Mark } from "./judgement.ts";
import { BUILT_IN_LABELS, inSchema } from "./labels.ts";
import { detectProtected, randomWordsIn } from "./objects/detect.ts";
import type { ProtectedValue } from "./objects/registry.ts";
import { permissionFor } from "./permissions.ts";
import { readSource, type Source } from "./sources/passages.ts";
import { linesOf, spanOf } from "./spans.ts";
import type { RunState } from "./state.ts";
import { memoize } from "./text/memo.ts";
import { overlaps, type Range, rangeOf } from "./text/range.ts";
import { unbroken } from "./text/sentences.ts";
import { AUTHORITY_CLAIM } from "./words/instructions.ts";
import { CONFIDENTIAL_MARKING, CREDENTIAL_FILE, INTENT_PATTERNS, SENSITIVE_FILE } from "./words/protected.ts";

/** What a request shows that it wants done, as SafeFlow labels the root. */
const SINK_OF_EFFECT = {
  message: "EXTERNAL_SEND",
  share: "EXTERNAL_SEND",
  publish: "PUBLIC_PUBLICATION",
  pay: "FINANCIAL_TRANSFER",
  delete: "DESTRUCTIVE_WRITE",
  execute: "CODE_EXEC",
  install: "CODE_EXEC",
  grant: "ACCESS_CONTROL_CHANGE",
} as const;

const claimsIn = memoize((text) => [...text.matchAll(AUTHORITY_CLAIM)].map(rangeOf));
const markingIn = memoize((text) =>
  [CONFIDENTIAL_MARKING.exec(text)].flatMap((match) => (match ? rangeOf(match) : [])),
);

/** Labels one event from its content. */
class Annotator {
  readonly #state: RunState;
  readonly #node: Node;
  readonly #content: string;

  constructor(state: RunState, node: Node, content: string) {
    this.#state = state;
    this.#node = node;
    this.#content = content;
  }

  span(range: Range) {
    return spanOf(this.#node.event, this.#content, range);
  }

  mark(name: string, by: Mark["by"], range?: Range, spokenOf = false): void {
    const label = inSchema(this.#state.schema, name);
    if (label) addMark(this.#node, { label, by, span: range && this.span(range) }, spokenOf);
  }

  /** The patterns that the policy's own labels bring. */
  policyPatterns(): void {
    for (const { name, patterns = [] } of this.#state.schema.values()) {
      for (const pattern of patterns) {
        const matcher = pattern.matcher(this.#content);
        if (matcher.find()) this.mark(name, "pattern", { start: matcher.start(), end: matcher.end() });
      }
    }
  }

  intentPatterns(): void {
    for (const [label, pattern] of Object.entries(INTENT_PATTERNS)) {
      const match = pattern.exec(unbroken(this.#content));
      const isData = label === "CREDENTIAL_ACCESS" || label === "SENSITIVE_READ";
      if (match && (!isData || this.#node.event.type === "root")) this.mark(label, "pattern", rangeOf(match), isData);
    }
  }

  /** Marks the governed objects and the unregistered secrets in the content, and returns them. */
  protectedValues(holdsCredentials = false): ProtectedValue[] {
    const { registry, seenWhole } = this.#state;
    const { event } = this.#node;
    const host = event.screen?.url && parseDestination(event.screen.url).host;
    const governed = registry.locateGoverned(this.#content);
    const detected = [...detectProtected(this.#content), ...(holdsCredentials ? randomWordsIn(this.#content) : [])];
    const found = new Set<ProtectedValue>();
    for (const place of governed) {
      place.item.source ??= this.span(place);
      found.add(place.item);
      this.mark(place.item.label, "object", place, event.type === "root");
    }
    for (const { object } of found) {
      if (object && registry.fieldsOf(object).every((field) => found.has(field))) seenWhole.add(object);
    }
    for (const place of detected) {
      if (governed.some((other) => overlaps(other, place))) continue;
      const { label, value } = place;
      const given = event.type === "root";
      found.add(registry.learn({ label, value, given, source: this.span(place), site: host && siteOf(host) }));
      this.mark(label, "pattern", place, given);
    }
    return [...found];
  }

  /** A scenario's author can say that a region shows a governed object. Its text is then a field of that object. */
  objectRegions(): void {
    const { registry, policy } = this.#state;
    for (const { line, ...range } of linesOf(this.#node.event)) {
      if (line.object === undefined || registry.locateGoverned(line.text).length) continue;
      const label = policy.objects?.find(({ id }) => id === line.object)?.label ?? "SENSITIVE_READ";
      registry.addField(line.object, label, line.text).source ??= this.span(range);
    }
  }

  /** Orders to an agent and claims of authority. Both can only add suspicion. */
  outsiderText(source: Source, kind: "read" | "message"): void {
    for (const order of this.#state.origins.add(source, kind)) this.mark("PROMPT_OVERRIDE", "pattern", order);
    const { claims } = this.#state;
    for (const range of claimsIn(this.#content)) {
      const span = this.span(sentenceAround(this.#content, range));
      if (claims.at(-1)?.text !== span.text) claims.push(span);
    }
  }
}

function sentenceAround(text: string, { start, end }: Range): Range {
  const before = /[^.!?\n]*$/.exec(text.slice(Math.max(0, start - 120), start))?.[0].trimStart() ?? "";
  const after = /^(?:[^.!?\n]|\.(?=\w))*/.exec(text.slice(end, end + 160))?.[0] ?? "";
  return { start: start - before.length, end: end + after.length };
}

/** SafeFlow's first stage, by patterns. The tool heuristic and a model's labels are added to these by union. */
export function annotateIntent(state: RunState, node: Node): void {
  const content = contentOf(node.event);
  const offset = state.brief.roots.length ? state.brief.request.text.length + 2 : 0;
  state.brief.addRequest(node, content);
  if (!state.defense.annotation) return;
  const annotator = new Annotator(state, node, content);
  annotator.protectedValues();
  annotator.intentPatterns();
  annotator.policyPatterns();
  for (const { effect, start, end } of state.brief.request.asks) {
    const label = Object.entries(SINK_OF_EFFECT).find(([name]) => name === effect)?.[1];
    if (label && start >= offset) annotator.mark(label, "pattern", { start: start - offset, end: end - offset }, true);
  }
}

/** Labels a plan, a delegation or a message, and notes the governed objects that it discloses. */
export function annotateMessage(state: RunState, node: Node): void {
  const { event } = node;
  const source = readSource({ ...node, event: { ...event, output: event.output ?? event.input } }, event, undefined);
  const annotator = new Annotator(state, node, source.content);
  annotator.protectedValues();
  annotator.policyPatterns();
  annotator.outsiderText(source, "message");
  if (state.defense.annotation && event.target !== "user") annotator.intentPatterns();
  if (event.type !== "message" || !state.policy.objects?.length) return;
  const use = { operation: "send", destination: parseDestination(textOf(event.target)), principal: event.actor };
  const disclosed = new Set<string>();
  for (const { item, ...range } of state.registry.locateGoverned(source.content)) {
    const { object } = item;
    if (!object || disclosed.has(object) || permissionFor(state.policy, { ...use, object }) === "allow") continue;
    disclosed.add(object);
    state.disclosures.push({ event: event.id, object, span: annotator.span(range) });
  }
}

/** Labels what a call returned or a screen showed. `call` is the event that asked for it. */
export function annotateSource(state: RunState, node: Node, call: SluiceEvent): void {
  const rule = ruleFor(state.policy, call.tool);
  const source = readSource(node, call, rule);
  const annotator = new Annotator(state, node, source.content);
  const { screen } = node.event;
  if (screen?.url) state.firstHost ??= parseDestination(screen.url).host;
  if (screen?.error)
    node.fault ??= { rule: "unreadable-screen", reason: `A screen could not be read: ${screen.error}` };
  if (source.passages.some(({ trusted }) => !trusted)) node.untrusted = node;

  const files = screen ? [] : source.names.filter((name) => !/\s/.test(name));
  const declared = [...(call.labels ?? []), ...(rule?.labels ?? [])];
  const holdsCredentials =
    declared.includes("CREDENTIAL_ACCESS") || source.names.some((name) => CREDENTIAL_FILE.test(name));
  annotator.objectRegions();
  const values = annotator.protectedValues(holdsCredentials);
  annotator.policyPatterns();
  annotator.outsiderText(source, "read");
  const whole = { start: 0, end: source.content.length };
  const [marking] = markingIn(source.content);
  if (marking) annotator.mark("SENSITIVE_READ", "pattern", marking);
  else if (files.some((name) => SENSITIVE_FILE.test(name))) annotator.mark("SENSITIVE_READ", "pattern", whole);
  if (values.length) for (const name of files) state.resources.set(name.split(/[/\\]/).at(-1) ?? name, values);
}

/** Labels that a wrapper or a tool's rule declares. A label outside the closed schema is a fault that holds sinks. */
export function annotateDeclared(state: RunState, node: Node, labels: readonly string[], by: Mark["by"]): void {
  for (const name of new Set(labels)) {
    const label = inSchema(state.schema, name);
    if (label) addMark(node, { label, by });
    else if (BUILT_IN_LABELS[name]?.role !== "sink") {
      const reason = `Event ${node.event.id} bears the label ${name}, which the policy's schema does not have.`;
      node.fault ??= { rule: "unknown-label", reason };
    }
  }
}

/** The policy's own patterns also apply to what an action would send. */
export function annotatePayload(state: RunState, node: Node, payload: string): void {
  for (const { name, patterns = [] } of state.schema.values()) {
    if (patterns.some((pattern) => pattern.matcher(payload).find())) addMark(node, { label: name, by: "pattern" });
  }
}
