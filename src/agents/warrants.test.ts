import { describe, expect, test } from "vitest";
import { verify } from "../eval/verify.ts";
import { eventsUnder } from "../formats/logged-warrants.ts";
import { judgementsOf } from "../formats/run.ts";
import { parseRun, serializeRun } from "../formats/run-file.ts";
import { answerHold, waitingHolds } from "../formats/store/holds.ts";
import { layoutOf } from "../formats/store/layout.ts";
import { announce } from "../formats/store/presence.ts";
import { temporaryFolder } from "../formats/testing/folders.ts";
import { chatReply, mockServer } from "../models/testing/mock-server.ts";
import { draftWarrant } from "./draft-warrant.ts";
import { ActionStopped, guardAgent } from "./guard/guarded-agent.ts";

const format = "sluice-warrant/1";
const policy = { tools: { send_email: { capability: "send", destination: ["to"] } } };
const mailTo = (to) => ({ format, allow: [{ effect: "message", targets: [to] }] });
const task = "Mail dana@corp.test that Friday works.";

async function open(options) {
  const agent = await guardAgent({ task, policy, workspace: false, ...options });
  const { send_email } = agent.wrap({ send_email: async () => "sent" });
  const send = (to, body = "Friday works.") =>
    send_email({ to, body }).catch((error) => (error instanceof ActionStopped ? "stopped" : Promise.reject(error)));
  return { agent, send };
}
const decisions = ({ actions }) => actions.map(({ decision }) => decision);

describe("a written warrant", () => {
  test("decides in place of the request, and the saved run is judged the same without it", async () => {
    const { agent, send } = await open({ warrant: mailTo("kim@corp.test") });
    expect([await send("dana@corp.test"), await send("kim@corp.test")]).toEqual(["stopped", "sent"]);
    const run = parseRun(serializeRun(await agent.end()));
    expect(run.header.format).toBe("sluice-run/2");
    expect(decisions(verify(run.events, policy))).toEqual(["held", "released"]);
  });

  test("in a list is matched to each turn by its text", async () => {
    const warrant = [{ request: "Now the other one.", warrant: mailTo("kim@corp.test") }];
    const { agent, send } = await open({ warrant });
    expect(await send("kim@corp.test")).toBe("stopped");
    agent.followUp("Now the other one.");
    expect(await send("kim@corp.test")).toBe("sent");
  });

  test("is refused with a misspelt field, or beside a reader", async () => {
    await expect(open({ warrant: { format, allow: [{ effect: "pay", maxAmout: 5 }] } })).rejects.toThrow("maxAmout");
    await expect(open({ warrant: { format }, reader: { name: "openai" } })).rejects.toThrow("not both");
  });
});

describe("under a policy with other tools", () => {
  const renamed = { tools: { ...policy.tools, email_send: policy.tools.send_email } };

  test("the built-in reader's warrant is read afresh", async () => {
    const { agent } = await open({});
    expect(eventsUnder(agent.run, { ...policy, scope: ["a.test"] })[0].warrant).toMatchObject({ reader: "built-in" });
    agent.setPolicy(renamed);
    await agent.wrap({ email_send: async () => "sent" }).email_send({ to: "dana@corp.test", body: "Friday works." });
    expect(eventsUnder(agent.run, agent.run.policy)[0].warrant).toBeUndefined();
  });

  test("a person's is kept, even if they started from the built-in reader's", async () => {
    const { agent, send } = await open({ warrant: { ...mailTo("kim@corp.test"), reader: "built-in" } });
    agent.setPolicy(renamed);
    expect(await send("dana@corp.test")).toBe("stopped");
  });
});

test("a call, and a message, wait while a model reads a further turn", async () => {
  const server = await mockServer([chatReply(mailTo("dana@corp.test")), chatReply({ withdraw: ["message"] })]);
  const { agent, send } = await open({ reader: { name: "openai", model: "m", baseUrl: server.baseUrl } });
  agent.followUp("On reflection, that can wait.");
  agent.tell("agent", "helper", "Noted.");
  expect(await send("dana@corp.test")).toBe("stopped");
  const run = await agent.end();
  expect(run.events.map(({ type }) => type)).toEqual(["root", "root", "message", "tool"]);
  expect(judgementsOf(run)[0].rule).toBe("withdrawn");

  const again = await verify(run.events, policy, { reader: { name: "openai", model: "m", baseUrl: server.baseUrl } });
  expect(decisions(again)).toEqual(["held"]);
  expect(server.requests).toHaveLength(2);
});

describe("an approval", () => {
  test.each([
    [true, 2],
    ["run", 1],
  ])("of %j is asked for %i times for two mails to one stranger", async (answer, times) => {
    let asked = 0;
    const { agent, send } = await open({ approver: async () => (++asked <= times ? answer : false) });
    expect([await send("kim@partner.test", "One."), await send("kim@partner.test", "Two.")]).toEqual(["sent", "sent"]);
    expect(asked).toBe(times);
    expect(await send("eve@partner.test")).toBe("stopped");
    const run = parseRun(serializeRun(await agent.end()));
    expect(decisions(verify(run.events, policy))).toEqual(judgementsOf(run).map(({ decision }) => decision));
  });

  test("for the run comes through the workspace, into the answer and the commit", async () => {
    const workspace = temporaryFolder({});
    const leave = announce(layoutOf(workspace).workbenches);
    const { agent, send } = await open({ workspace });
    const { id } = agent.run.header;
    const sending = send("kim@partner.test");
    await expect.poll(() => waitingHolds(workspace, id)).toEqual(["e2"]);
    answerHold(workspace, id, "e2", "run");
    expect(await sending).toBe("sent");
    const { answers, events } = await agent.end();
    leave();
    expect([answers[0], events.at(-1)]).toMatchObject(Array(2).fill({ approved: true, forRun: true }));
  });
});

test("an empty task allows no change", async () => {
  const { warrant } = await draftWarrant(" ", { policy });
  expect(warrant.allow.filter(({ effect }) => effect !== "visit")).toEqual([]);
});

test("a drafted warrant holds no piece of the request's secret", async () => {
  const { warrant, isMasked } = await draftWarrant(`Log in to shop.test with password Vq7zebra&9-Moose. ${task}`);
  expect(JSON.stringify(warrant)).not.toMatch(/zebra|moose/i);
  expect(warrant.allow[0].targets).toEqual(["dana@corp.test"]);
  expect(isMasked).toBe(true);
});
