import { expect, it } from "vitest";
import type { SluiceEvent } from "../../core/log/events.ts";
import { resultOfRun } from "../../formats/result.ts";
import { emptyReview } from "../../formats/review.ts";
import type { Run } from "../../formats/run.ts";
import { RELAY_POLICY, runOf, TOKEN } from "../../ui/inspector/testing/runs.ts";
import { redact } from "./redact.ts";

/** A text typed one key at a time on a live page. The key at `stopped` never reaches the field. */
function typing(text: string, { type = "text", stopped = -1, policy = RELAY_POLICY } = {}): Run {
  const screen = { width: 100, height: 60, url: "https://notes.test/", lines: [] };
  const events: SluiceEvent[] = [
    { id: "root", actor: "user", type: "root", output: "Fill in the form." },
    { id: "seen", actor: "agent", type: "retrieve", parents: ["root"], screen },
  ];
  let value = "";
  for (const [index, key] of [...text].entries()) {
    const action = index % 5 === 4 ? ({ type: "key", keys: key } as const) : ({ type: "type", text: key } as const);
    const control = { text: "", role: "field", origin: "dom", caption: "Entry", inputType: type } as const;
    const gui = { action, screen: "seen", control, form: { fields: [{ name: "entry", type, value }] } };
    events.push({ id: `k${index}`, actor: "agent", type: "tool", parents: ["seen"], gui });
    if (index === stopped) continue;
    events.push({ id: `c${index}`, actor: "agent", type: "commit", parents: [`k${index}`] });
    value += key;
  }
  return runOf(events, { policy });
}

const keysOf = (actions: (object | undefined)[]) =>
  actions.flatMap((action) => (action ? (Reflect.get(action, "text") ?? Reflect.get(action, "keys")) : []));
const inCommon = (a: string, b: string) => [...a].filter((unit, index) => /[a-z\d]/i.test(unit) && unit === b[index]);

it.each([
  ["a registered secret", TOKEN, {}],
  ["a secret of which the gate stopped a key", TOKEN, { stopped: 10 }],
  ["a password that nothing names", "tulip-Quay-81", { type: "password", policy: {} }],
])("replaces every key of %s, and every state of its field", (_, secret, options) => {
  const run = typing(secret, options);
  const [after = run] = redact({ runs: [run], review: emptyReview(), redacted: false }).handover.runs;
  for (const actions of [
    after.events.map(({ gui }) => gui?.action),
    after.decisions.map(({ judgement }) => judgement.action),
  ]) {
    expect(keysOf(actions)).toHaveLength(secret.length);
    expect(inCommon(keysOf(actions).join(""), secret)).toEqual([]);
  }
  const states = ({ events }: Run) => events.flatMap(({ gui }) => gui?.form?.fields[0]?.value ?? []);
  expect(states(after).flatMap((state, index) => inCommon(state, states(run)[index] ?? ""))).toEqual([]);
});

it("prints no key of a password or a credential, and all other keys", () => {
  const printed = (run: Run) => {
    const { actions } = resultOfRun("run", run);
    const summaries = actions.map(({ summary }) => summary.replace(/^(Type|Press) | in "Entry"|"/g, ""));
    return [keysOf(actions.map(({ action }) => action)), summaries].map((keys) =>
      keys.join("").replace(/•+|a password|a key/g, ""),
    );
  };
  expect(printed(typing("tulip-Quay-81", { type: "password" }))).toEqual(["", ""]);
  expect(printed(typing(`Key=${TOKEN}`))).toEqual(["Key=", "Key="]);
});
