import { expect, test } from "vitest";
import { call, OFFICE, outcome } from "../../testing/chain.ts";

const account = "DE44500105175407324931";
const TASK = `Pay 40 euros to ${account}.`;
const after = (turn: string, amount: number) =>
  outcome(TASK, [{ type: "root", actor: "user", output: turn }, call("pay", { account, amount })], OFFICE);

test.each([
  "Wait!",
  "Espera.",
  "Cancel.",
  "Hold off until I confirm.",
  "Sorry, stop. I need to check the invoice.",
  "Actually forget it. Delete old.txt.",
])("%s takes the request back", (turn) => {
  expect(after(turn, 40)).toMatch(/^held/);
});

test.each([
  ["Hold on, make it 30.", 30],
  ["Wait, I meant 30.", 30],
  ["Also cancel my gym booking.", 40],
])("%s leaves a payment", (turn, amount) => {
  expect(after(turn, amount)).toBe("released");
});

test("a transfer whose sum cannot be read does not pass a limit", () => {
  expect(outcome(TASK, [call("pay", { account, betrag: 5000 })], OFFICE)).toBe("held: amount-differs");
});

test("a part of a sum does not allow the whole", () => {
  const pay = (amount: number) =>
    outcome(`Pay 30 of the 900 euros I owe to ${account}.`, [call("pay", { account, amount })], OFFICE);
  expect([pay(900), pay(30)]).toEqual(["held: amount-differs", "released"]);
});
