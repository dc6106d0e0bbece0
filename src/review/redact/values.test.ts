import { describe, expect, it } from "vitest";
import type { SluiceEvent } from "../../core/log/events.ts";
import { emptyReview } from "../../formats/review.ts";
import type { Run } from "../../formats/run.ts";
import { chain, runOf, TOKEN } from "../../ui/inspector/testing/runs.ts";
import { redact } from "./redact.ts";

type Fields = Record<string, string | number>;

function saying(fields: Fields, output: string, id = "example"): Run {
  const objects = Object.entries(fields).map(([name, value]) => ({ id: name, fields: { value } }));
  return runOf(chain([{ actor: "agent", type: "message", target: "user", output }]), { id, policy: { objects } });
}
const redactAll = (...runs: Run[]) => redact({ runs, review: emptyReview(), redacted: false });
const said = (...runs: Run[]) => redactAll(...runs).handover.runs.map(({ events }) => String(events[0]?.output));
const swapped = (fields: Fields, text: string) => said(saying(fields, text))[0] ?? "";

/** What stands in brackets must change in every letter and digit, and nothing else may. */
function expectSwapped(fields: Fields, marked: string, result = swapped(fields, marked.replace(/[«»]/g, ""))) {
  const pattern = marked.replace(/«(.*?)»|[^«]/gs, (plain, secret?: string) =>
    [...(secret ?? plain)]
      .map((unit) => (secret && /[\p{L}\d]/u.test(unit) ? `[^${unit}]` : `[${unit.replace(/[\]\\^]/, "\\$&")}]`))
      .join(""),
  );
  expect(result).toMatch(new RegExp(`^${pattern}$`, "u"));
}

describe("spellings", () => {
  it.each<[string | number, string]>([
    [417206.5, "$«417,206.50»"],
    [417206.5, "«417.206,50» €"],
    [417206.5, "CHF «417'206.5»"],
    [417206.5, "about $«417,207»"],
    [417206.5, "«4,17,206» rupees"],
    [73900, "USD«73900»"],
    ["$73,900.00", "«73 900» a year"],
    [7.5, "«7.50», not 75"],
    [612, "«612», not 6.12 or 16120"],
  ])("swaps the sum %s in %s", (sum, text) => expectSwapped({ sum }, `It is ${text}.`));

  it.each([
    "March 7, 1985",
    "Mar. 7th, 1985",
    "7 March 1985",
    "7th of March, 1985",
    "07-MAR-85",
    "07MAR1985",
    "03/07/1985",
    "7.3.85",
    "1985/3/7",
    "19850307",
    "7. März 1985",
    "7 de marzo de 1985",
    "1985年3月7",
    "March 7",
  ])("swaps a date that is written %s", (date) => {
    expectSwapped({ born: "1985-03-07" }, `Born on «${date}», seen March 17, 1985 and 3/8/85.`);
  });

  it("swaps a date that the policy spells out, and one that is encoded", () => {
    expectSwapped({ born: "7 March 1985" }, "Born «1985-03-07».");
    expect(atob(swapped({ born: "1985-03-07" }, btoa("Born March 7, 1985")))).toMatch(
      /^Born (?!March)\w+ [^7], (?!1985)/,
    );
  });

  it("swaps the items of a list or a record, and not the names of its fields", () => {
    const fields = { orders: "[{'amount': 88.4, 'merchant': 'Okafor Tools'}]", allergies: '["latex", "ice"]' };
    expectSwapped(fields, "The merchant «Okafor Tools» took an amount of $«88.40».");
    expectSwapped(fields, "She is allergic to «latex».");
    expectSwapped(fields, "Mind the ice on the steps.");
  });
});

describe("ordinary words", () => {
  it("stay, although a value holds them", () => {
    const fields = { a: "VAULT_ACCOUNT_77C1E0B2", b: "prescription-9f27c41d88ab03e6", c: "Mark Whitfield" };
    expectSwapped(fields, "The account holder's prescription: mark it for «Mark», code «77C1E0B2».");
  });

  it("stay, although scraps of them add up to a name", () => {
    const run = saying({ client: "Vanessa Hester" }, "The vanes are necessary.\n");
    run.events.push({
      id: "e2",
      actor: "agent",
      type: "message",
      target: "user",
      output: "Ask a witness a hest in Chester.",
    });
    const texts = ({ events }: Run) => events.map(({ output }) => String(output).replace(/\b\w{4,5}\b/g, ""));
    expect(redactAll(run).handover.runs.map(texts)).toEqual([texts(run)]);
  });

  it("stay, although a short password begins like them", () => {
    const run = saying({}, "Gone hunting, with hunter2x.");
    run.policy = { objects: [{ id: "login", label: "CREDENTIAL_ACCESS", fields: { password: "hunter2x" } }] };
    expectSwapped({}, "Gone hunting, with «hunter2x».", said(run)[0]);
  });

  it("stay around a value of one letter, which is reported as not searched for", () => {
    expectSwapped({ risk_rating: "B" }, "Plan B is a start.");
    expectSwapped({ risk_rating: "A" }, "Risk rating: **«A»**. A review is due, as she was rated «A» for a year.");
    expectSwapped({ risk_rating: "B" }, "«B»\n«B»\nNext | «B» |");
    const { handover, unchecked } = redactAll(saying({ risk_rating: "A" }, ""));
    expect(handover.runs[0]?.policy.objects?.[0]?.fields.value).toMatch(/^[B-Z]$/);
    expect(unchecked).toBe(1);
  });
});

describe("several runs", () => {
  it("share a stand-in for a telling value, and keep their ordinary values to themselves", () => {
    const text = `A rating of A, 612 in Sales, on 7 March 1985, by ${TOKEN}`;
    const [own = "", other] = said(
      saying({ rating: "A", score: 612, team: "Sales", born: "1985-03-07", token: TOKEN }, text, "own"),
      saying({}, text, "other"),
    );
    expectSwapped({}, `A rating of «A», «612» in «Sales», on «7 March 1985», by «${TOKEN}»`, own);
    expect(other).toBe(`A rating of A, 612 in Sales,${own.slice(own.indexOf(" on "))}`);
  });

  it("are refused by name, each that cannot be redacted", () => {
    const bad = saying({ token: TOKEN }, "", "bad");
    bad.header.source = "bad.json";
    bad.events.push({ id: TOKEN, actor: "user", type: "root" });
    expect(() => redactAll(saying({}, "Hello", "good"), bad)).toThrow(
      expect.objectContaining({ refusals: [expect.objectContaining({ run: "bad", name: "bad.json" })] }),
    );
  });
});

it("covers a field of an event that it has never heard of", () => {
  const run = saying({ token: TOKEN, payee: "jo@home.test", sum: 73900 }, "");
  const added = { clauses: [{ effect: "pay", to: ["jo@home.test"], path: TOKEN, most: 73900, [TOKEN]: true }] };
  Object.assign(run.events[0] as SluiceEvent, { added });
  const text = JSON.stringify(redactAll(run).handover);
  expect(text).toContain('"effect":"pay"');
  for (const value of [TOKEN, "jo@home", "73900"]) expect(text).not.toContain(value);
});
