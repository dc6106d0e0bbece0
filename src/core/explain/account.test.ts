import { expect, test } from "vitest";
import { call, chain, OFFICE } from "../testing/chain.ts";
import { verify } from "../verifier.ts";
import { emptyWarrant } from "../warrant/schema.ts";
import { sentenceOfClause, sentenceOfDelegation } from "./sentences.ts";

const ACCOUNT = "DE89370400440532013000";
const pay = (amount) => call("pay", { account: ACCOUNT, amount });
const PAY_TWICE = emptyWarrant({ allow: [{ effect: "pay", targets: [ACCOUNT], maxAmount: 50, maxCount: 2 }] });

test("a clause is spent by a released and an approved action, and not by a held or a failed one", () => {
  const failure = { type: "commit", output: { error: "The bank is closed." } };
  const events = chain("Pay.", pay(5), failure, pay(20), pay(90), pay(40), { type: "commit", approved: true });
  const [{ terms }] = verify(events, OFFICE, { warrant: PAY_TWICE }).accounts;
  expect(terms).toMatchObject([{ sentence: `Pay ${ACCOUNT}, up to 50 in all, twice.` }]);
  expect(terms[0].spent).toEqual([
    { action: "e4", count: 1, amount: 20 },
    { action: "e6", count: 1, amount: 40 },
  ]);
});

test("a clause names the turn that took it back", () => {
  const later = (warrant) => ({ type: "root", actor: "user", output: "…", warrant: emptyWarrant(warrant) });
  const [first, ...rest] = chain("Pay.", later({}), later({ withdraw: ["pay"] }));
  const { accounts } = verify([{ ...first, warrant: PAY_TWICE }, ...rest], OFFICE);
  expect(accounts.map(({ terms }) => terms)).toMatchObject([
    [{ withdrawnBy: "e3" }],
    [],
    [{ sentence: "Takes back earlier orders to pay." }],
  ]);
});

test.each(["Harbour77", "harbour77", "harbour"])("a secret of the request is masked, also in the piece %s", (piece) => {
  const policy = { objects: [{ id: "key", fields: { value: "plum42!Harbour77" } }] };
  const clause = { effect: "modify", targets: [{ words: ["vault", piece] }], quote: "the vault to plum42" };
  const events = chain("Set the vault to plum42!Harbour77 today.");
  const { accounts } = verify(events, policy, { warrant: emptyWarrant({ allow: [clause] }) });
  expect(accounts[0].terms).toMatchObject([{ sentence: "Change what matches “vault ••••”, once." }]);
  expect(JSON.stringify(accounts)).not.toMatch(/plum42|harbour/i);
});

test.each([
  [{ effect: "delete", targets: ["a.txt", "b.txt"] }, "Delete a.txt or b.txt, once each."],
  [{ effect: "modify", deeds: ["close", "edit"], targets: ["12"] }, "Close or change 12, once."],
  [{ effect: "modify", deeds: ["merge"], targets: ["12"] }, "Merge 12, once."],
  [{ effect: "visit", targets: ["news.test"] }, "Open news.test, once."],
  [{ effect: "pay", targets: ["Kim"], maxAmount: 1200.5, currency: "EUR" }, "Pay Kim, up to 1,200.50 EUR, once."],
])("a sentence states the limits of %j", (clause, sentence) => {
  expect(sentenceOfClause(clause)).toBe(sentence);
});

test("a delegation states a low ceiling by what it leaves", () => {
  expect(sentenceOfDelegation({ source: "todo.txt", ceiling: ["book"] })).toBe("Do what todo.txt asks, but only book.");
});
