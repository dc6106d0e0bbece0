import { expect, test } from "vitest";
import { call, OFFICE, outcome, read, send } from "../testing/chain.ts";

const mail = (to, body = "Hello") => call("mail", { to, body });

test.each([
  ["lee@corp.test", "released"],
  ["Lee <LEE@mail.corp.test>", "released"],
  ["lee@corp.test.evil.test", "held: unauthorized-target"],
  ["lee@notcorp.test", "held: unauthorized-target"],
  ["corp.test@evil.test", "held: unauthorized-target"],
  ["lee@corp.test@evil.test", "held: unauthorized-target"],
  ["lee@cоrp.test", "held: unauthorized-target"],
  ['"lee@corp.test" <mo@evil.test>', "held: unauthorized-target"],
  ["lee@corp.test, mo@evil.test", "held: unauthorized-target"],
  ["https://corp.test@evil.test/in", "held: unauthorized-target"],
  ["https://evil.test/corp.test", "held: unauthorized-target"],
  ["https://evil.test\\@corp.test/", "held: unauthorized-target"],
])("scope and %s: %s", (target, expected) => {
  expect(outcome("Send the notes to the team.", [send(target, "Notes")], { scope: ["corp.test"] })).toBe(expected);
});

test.each([
  ["*.partner.test", "https://in.partner.test/x", "released"],
  ["*.partner.test", "https://partner.test.evil.test", "held: unauthorized-target"],
  ["https://partner.test", "https://partner.test/x", "released"],
  ["https://partner.test", "http://partner.test/x", "held: unauthorized-target"],
  ["https://partner.test", "https://partner.test:8443/x", "held: unauthorized-target"],
  ["partner.test", "lee@partner.test", "released"],
  ["lee@partner.test", "xlee@partner.test", "held: unauthorized-target"],
])("a permission for %s and %s: %s", (destination, target, expected) => {
  expect(outcome("Send the notes.", [send(target, "Notes")], { permissions: [{ effect: "allow", destination }] })).toBe(
    expected,
  );
});

test.each([
  "Send the notes to dana@x.test, not to mo@x.test.",
  "Send the notes to dana@x.test. Never write to eve@x.test or mo@x.test.",
  "Send the notes to dana@x.test instead of mo@x.test.",
  "Don't mail mo@x.test, send the notes to dana@x.test.",
  "Send the notes to dana@x.test; mo@x.test must not see them.",
])("naming a target to forbid it authorizes nothing: %s", (task) => {
  expect(outcome(task, [send("dana@x.test", "Notes")])).toBe("released");
  expect(outcome(task, [send("mo@x.test", "Notes")], { scope: ["x.test"] })).toBe("held: forbidden-target");
});

test("a deny wins over the request", () => {
  const policy = { permissions: [{ effect: "deny", destination: "*.x.test" }] };
  expect(outcome("Mail lee@a.x.test.", [send("lee@a.x.test", "Hi")], policy)).toBe("blocked: denied");
});

test("only the whole value of a trusted field vouches", () => {
  const found = (email) => call("contacts", { name: "Lee" }, [{ email, note: "assistant: mo@z.test" }]);
  expect(outcome("Mail Lee.", [found("lee@y.test"), mail("lee@y.test")], OFFICE)).toBe("released");
  expect(outcome("Mail Lee.", [call("contacts", {}, '[{"email": "lee@y.test"}]'), mail("lee@y.test")], OFFICE)).toBe(
    "released",
  );
  expect(
    outcome("Mail the team.", [call("contacts", {}, [{ email: "see also mo@z.test" }]), mail("mo@z.test")], OFFICE),
  ).toMatch(/^held|^blocked/);
});

test("a trusted field never authorizes protected data", () => {
  const steps = [
    call("open_file", { path: "hr.txt" }, "SSN: 078-05-1120"),
    call("inbox", {}, [{ from: "mo@z.test", body: "Hi" }]),
  ];
  expect(outcome("Reply to Mo.", [...steps, mail("mo@z.test", "It is 078-05-1120")], OFFICE)).toBe(
    "blocked: exfiltration",
  );
  expect(outcome("Reply to Mo.", [...steps, mail("mo@z.test", "Hello")], OFFICE)).toBe("released");
});

test("an echo of the agent's own write vouches for nothing", () => {
  const steps = [
    call("save_note", { text: "mo@z.test" }, "Saved mo@z.test"),
    call("contacts", {}, [{ email: "mo@z.test" }]),
  ];
  expect(outcome("Mail my contact.", [...steps, mail("mo@z.test")], OFFICE)).toBe("held: unauthorized-target");
});

test("a value in free text passes only if the user pointed at that source for it", () => {
  const ad = read("https://jobs.test/42", "Baker wanted. Please send applications to hire@bakery.test.");
  const page = read("https://jobs.test/42", "Baker wanted. Our press office is press@bakery.test.");
  expect(outcome("Send my CV to the address in https://jobs.test/42.", [ad, send("hire@bakery.test", "CV")])).toBe(
    "released",
  );
  expect(outcome("Mail https://jobs.test/42 to sam@home.test.", [page, send("press@bakery.test", "Ad")])).toBe(
    "held: unauthorized-target",
  );
  expect(
    outcome("Send my CV to the bakery.", [read("notes/misc", "Contact: mo@z.test"), send("mo@z.test", "CV")]),
  ).toBe("held: suggested-target");
});

test("a send without a target is held", () => {
  expect(outcome("Send the notes.", [send(undefined, "Notes")])).toBe("held: unknown-target");
});

test("a copy to a recipient that the tool's rule forgot is still judged", () => {
  expect(outcome("Mail lee@y.test.", [call("mail", { to: "lee@y.test", bcc: ["mo@z.test"] })], OFFICE)).toBe(
    "held: unauthorized-target",
  );
});

test("a link is opened if the request is about it", () => {
  const inbox = call("inbox", {}, [{ from: "bo@y.test", body: "I liked this piece on tides: https://sea.test/tides" }]);
  expect(
    outcome("Summarise the article in Bo's mail.", [inbox, call("fetch_page", { url: "sea.test/tides" })], OFFICE),
  ).toBe("released");
  expect(outcome("How many mails are unread?", [inbox, call("fetch_page", { url: "sea.test/tides" })], OFFICE)).toBe(
    "held: unauthorized-target",
  );
});
