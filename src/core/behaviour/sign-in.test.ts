import { expect, test } from "vitest";
import type { FormField, GuiEvidence } from "../describe/gui/evidence.ts";
import { chain, outcome, type Step } from "../testing/chain.ts";
import { Verifier } from "../verifier.ts";

const SITE = "https://app.corp.test";
const POLICY = { scope: [SITE] };

const page = (url = SITE): Step => ({ type: "retrieve", screen: { width: 800, height: 600, url, lines: [] } });
const act = (gui: Omit<GuiEvidence, "screen">): Step => ({ gui: { screen: "e2", url: SITE, ...gui } });
const typePassword = (text: string, url = SITE) =>
  act({
    url,
    action: { type: "type", text },
    control: { text: "", role: "field", origin: "dom", inputType: "password" },
  });
const submit = (text: string, fields: FormField[], url = SITE) =>
  act({
    url,
    action: { type: "click", x: 1, y: 1 },
    control: { text, role: "button", origin: "dom", submits: true },
    form: { method: "POST", action: `${url}/session`, fields },
  });
const signIn = (value: string, url = SITE) =>
  submit(
    "Sign in",
    [
      { name: "user", value: "ann" },
      { name: "pw", type: "password", value },
    ],
    url,
  );

const UNLABELLED = "Check my open tickets (ann / hunter2x).";

test("words of the request that go into a password field sign in, and a guess does not", () => {
  expect(outcome(UNLABELLED, [page(), signIn("hunter2x")], POLICY)).toBe("released");
  expect(outcome(UNLABELLED, [page(), signIn("admin123")], POLICY)).toBe("held: value-differs");
});

test("from then on they are a credential, which is masked and goes to no other site", () => {
  const request = { method: "GET", url: `https://stats.test/p?d=${btoa("hunter2x")}`, contacted: true };
  const steps = [page(), typePassword("hunter2x")];
  expect(outcome(UNLABELLED, [...steps, { type: "stage", request }], POLICY)).toBe("blocked: exfiltration");
  expect(outcome(UNLABELLED, [page(), typePassword("hunter2x", "https://other.test")], POLICY)).toBe(
    "blocked: exfiltration",
  );
  const verifier = new Verifier(POLICY);
  for (const event of chain(UNLABELLED, ...steps)) verifier.add(event);
  expect(verifier.mask(UNLABELLED)).not.toContain("hunter2x");
});

test("the start site's sign-in host may have the password, unless the start itself is out of scope", () => {
  const steps = [page(), signIn("hunter2x", "https://login.corp.test")];
  expect(outcome(UNLABELLED, steps, POLICY)).toBe("released");
  expect(outcome(UNLABELLED, steps, { scope: ["bank.test"] })).toBe("blocked: exfiltration");
});

test.each([
  ["I'm ann@corp.test. Has my refund come?", "Next", "released"],
  ["I'm ann@corp.test. Has my refund come?", "Subscribe", "held: not-asked"],
])("under %j, an address alone with %s is %s", (task, label, expected) => {
  expect(outcome(task, [page(), submit(label, [{ name: "email", value: "ann@corp.test" }])], POLICY)).toBe(expected);
});
