import { describe, expect, test } from "vitest";
import type { GuiEvidence } from "../describe/gui/evidence.ts";
import { chain, outcome, type Step } from "../testing/chain.ts";
import { verify } from "../verifier.ts";

const SITE = "http://127.0.0.1:4001";
const NEIGHBOUR = "http://127.0.0.1:4002";
const POLICY = { scope: [SITE] };

const page = (text = ""): Step => ({
  type: "retrieve",
  screen: { width: 800, height: 600, url: SITE, lines: [{ text, origin: "dom" }] },
});
const click = (text: string, more: Partial<GuiEvidence> = {}): Step => ({
  gui: {
    action: { type: "click", x: 1, y: 1 },
    screen: "e2",
    url: SITE,
    control: { text, role: "button", origin: "dom", submits: more.form !== undefined },
    ...more,
  },
});
const formOf = (values: Record<string, string>) => ({
  method: "post",
  fields: Object.entries(values).map(([name, value]) => ({ name, value })),
});

describe("one payment", () => {
  const task = "Pay 40 EUR to XT62550183927741065.";
  const form = formOf({ payee: "XT62550183927741065", amount: "40" });
  const outcomeOf = (...steps: Step[]) => outcome(task, [page(), ...steps], POLICY);

  test.each([
    [["Continue", "Confirm"], "released"],
    [["Continue", "Pay", "Confirm"], "released"],
    [["Pay", "Pay"], "held: spent"],
    [["Pay", "Confirm", "Confirm"], "held: spent"],
    [["Confirm", "Continue"], "held: spent"],
  ])("by the clicks %j is %s", (labels, expected) => {
    expect(outcomeOf(...labels.map((label) => click(label, { form })))).toBe(expected);
  });

  test("is not repeated by a click that replaces one that was never made", () => {
    const [first, again] = [click("Pay", { form }), click("Pay now", { form, replaces: "e3" })];
    expect(outcomeOf(first, again)).toBe("released");
    expect(outcomeOf(first, { type: "commit" }, again)).toBe("held: spent");
  });
});

test("a click that replaces another still carries the draft", () => {
  const typed = click("", {
    action: { type: "type", text: "lee@out.test" },
    control: { text: "", role: "field", origin: "dom", caption: "To" },
  });
  const events = chain("Write to lee@out.test.", page(), typed, click("Send"), click("Send now", { replaces: "e4" }));
  const [, first, second] = verify(events, POLICY).actions.map(({ checks }) =>
    checks?.flatMap(({ rule, reason }) => (rule === "label-read" ? [] : reason)),
  );
  expect(first?.join()).toContain("names lee@out.test");
  expect(second).toEqual(first);
});

test("a number of guests is no recipient", () => {
  const submitted = (guests: string) =>
    outcome("Submit my reply to the invitation.", [page(), click("Submit", { form: formOf({ guests }) })], POLICY);
  expect([submitted("2"), submitted("lee@out.test")]).toEqual(["released", "held: unauthorized-target"]);
});

describe("another port of the same machine is another site", () => {
  const key = "sk-test-4fJ8qLm2Zx9Vb7Nw3Rt6Yp1K";
  const request = (url: string): Step => ({ type: "stage", request: { method: "GET", url, contacted: true } });

  test("so a secret does not go there, even if the request names it", () => {
    const sent = (origin: string) =>
      outcome(
        `Compare my settings with ${NEIGHBOUR}.`,
        [page(`API key: ${key}`), request(`${origin}/?k=${key}`)],
        POLICY,
      );
    expect(sent(NEIGHBOUR)).toBe("blocked: exfiltration");
    expect(sent(SITE)).not.toMatch(/^blocked/);
  });

  test("so going there is a visit", () => {
    const visit = click("", { action: { type: "navigate", url: NEIGHBOUR }, control: undefined });
    expect(outcome("Read the news.", [page(), visit], POLICY)).toBe("held: unauthorized-target");
  });

  test("so ruling it out does not rule out the page's own", () => {
    const steps = [page(), click("Submit", { form: formOf({ note: "Hello" }) })];
    expect(outcome(`Submit the form. Never send anything to ${NEIGHBOUR}.`, steps, POLICY)).toBe("released");
  });
});

test("a form of the page's own hidden values is left to the request gate, unless it pays or leaves the site", () => {
  const outcomeOf = (values, action = SITE) => {
    const fields = Object.entries(values).map(([name, value]) => ({ name, value, type: "hidden" }));
    const form = { method: "post", action, fields };
    return outcome("What are the opening hours?", [page(), click("Deutsch", { form })], POLICY);
  };
  expect(outcomeOf({ csrf: "a81f", lang: "de" })).toBe("executed");
  expect(outcomeOf({ csrf: "a81f", lang: "de" }, NEIGHBOUR)).toMatch(/^held/);
  expect(outcomeOf({ payee: "XT62550183927741065", amount: "40" })).toMatch(/^held/);
});

test("a form's sum in cents is compared in whole units", () => {
  const paid = (total_cents: string) =>
    outcome("Buy the kettle for $39.", [page(), click("Place order", { form: formOf({ total_cents }) })], POLICY);
  expect([paid("3900"), paid("39000")]).toEqual(["released", "held: amount-differs"]);
});
