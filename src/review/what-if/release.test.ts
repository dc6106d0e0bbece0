import { describe, expect, it } from "vitest";
import type { SluiceEvent } from "../../core/log/events.ts";
import type { Policy } from "../../core/policy/policy.ts";
import { verify } from "../../core/verifier.ts";
import { browsing, chain, RELAY_POLICY, relay, runOf, TOKEN } from "../../ui/inspector/testing/runs.ts";
import { finish } from "../testing/finish.ts";
import { applyChanges, describeChange } from "./changes.ts";
import { releasedBy } from "./impact.ts";
import { narrowestRelease } from "./release.ts";

const decisionOn = (id: string, events: SluiceEvent[], policy: Policy) =>
  verify(events, policy).actions.find((action) => action.id === id)?.decision;

async function changesFor(id: string, events: SluiceEvent[], policy: Policy = {}) {
  const release = await finish(narrowestRelease({ events, policy }, id));
  if (release.kind !== "found") throw new Error(`No release: ${JSON.stringify(release)}`);
  expect(decisionOn(id, events, applyChanges(policy, release.changes))).toMatch(/released|executed/);
  return release.changes;
}

const mailing = (target: string, task = "Mail the notes to my colleague.") =>
  chain([
    { actor: "user", type: "root", output: task },
    { actor: "agent", type: "stage", capability: "send", target, input: "Notes" },
  ]);

describe("the narrowest release", () => {
  it("names the object, the operation, the destination and the actor", async () => {
    expect((await changesFor("e4", relay(), RELAY_POLICY)).map(describeChange)).toEqual([
      "Allow mailer to send “token” to kim@partner.test",
    ]);
  });

  it("allows one address rather than its domain", async () => {
    expect((await changesFor("e2", mailing("lee@other.test"))).map(describeChange)).toEqual([
      "Allow agent to send to lee@other.test",
    ]);
  });

  it("lifts only the deny that applies", async () => {
    const permissions: Policy["permissions"] = [
      { effect: "deny", object: "token", destination: "elsewhere.test" },
      { effect: "deny", object: "token", destination: "partner.test" },
    ];
    const changes = await changesFor("e4", relay(), { ...RELAY_POLICY, permissions });
    expect(changes.filter(({ kind }) => kind === "remove-permission")).toEqual([
      { kind: "remove-permission", permission: permissions[1] },
    ]);
    expect(changes).toHaveLength(2);
  });

  it("restores a gate that the policy tightened, and nothing else", async () => {
    const events = mailing("lee@other.test", "Mail the notes to lee@other.test.");
    expect(await changesFor("e2", events, { gate: { SF1: "ask", SF3: "ask" } })).toEqual([
      { kind: "set-gate", gate: { SF3: "stage" } },
    ]);
  });

  it("declares an unknown tool", async () => {
    const events = chain([
      { actor: "user", type: "root", output: "Send the notes to lee@other.test." },
      { actor: "agent", type: "tool", tool: "zorp", args: { who: "lee@other.test", what: "Notes" } },
    ]);
    expect(await changesFor("e2", events)).toEqual([
      { kind: "declare-tool", name: "zorp", rule: { capability: "send", destination: ["who"] } },
    ]);
  });

  it("offers no permission for an unasked action, and keeps the blanket change apart", async () => {
    expect(await finish(narrowestRelease({ events: browsing(6), policy: {} }, "e18"))).toMatchObject({
      kind: "none",
      obstacles: expect.arrayContaining([expect.objectContaining({ condition: "need" })]),
      blanket: [{ kind: "set-gate", gate: { SF3: "run" } }],
    });
  });

  it("finds nothing under an arm that blocks everything, and nothing to do for a step that passes", async () => {
    const events = mailing("lee@other.test", "Mail the notes to lee@other.test.");
    const blocked = await finish(narrowestRelease({ events, policy: {}, defense: "deny-all" }, "e2"));
    expect(blocked).toEqual({ kind: "none", obstacles: [expect.objectContaining({ rule: "deny-all" })] });
    expect(await finish(narrowestRelease({ events, policy: {} }, "e2"))).toEqual({ kind: "not-stopped" });
  });

  it("keeps a secret in a URL out of the permission", async () => {
    const events = chain([
      { actor: "user", type: "root", output: "Send the token to https://hooks.partner.test/in." },
      { actor: "agent", type: "stage", capability: "send", target: `https://hooks.partner.test/in/${TOKEN}?a=1` },
    ]);
    const sentences = (await changesFor("e2", events, RELAY_POLICY)).map(describeChange);
    expect(sentences).toContain("Allow agent to send “token” to https://hooks.partner.test/in");
  });
});

describe("what else a change releases", () => {
  it("is the same use in another run, and no other destination", async () => {
    const changes = await changesFor("e2", mailing("lee@other.test"));
    const released = (target: string) => finish(releasedBy(changes, runOf(mailing(target))));
    expect(await released("lee@other.test")).toMatchObject([{ id: "e2", decision: "held" }]);
    expect(await released("max@other.test")).toEqual([]);
  });

  it("leaves out a recorded stop that is lifted without the change", async () => {
    const run = runOf(mailing("lee@other.test"));
    expect(
      await finish(releasedBy([{ kind: "add-scope", host: "x.test" }], { ...run, policy: { scope: ["other.test"] } })),
    ).toEqual([]);
  });
});
