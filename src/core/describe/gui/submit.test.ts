import { describe, expect, it } from "vitest";
import { outcome } from "../../testing/chain.ts";
import type { FormField } from "./evidence.ts";
import {
  click,
  control,
  decisionOn,
  destinationsOf,
  dialog,
  field,
  key,
  lastCall,
  type TestStep,
  type,
} from "./testing/steps.ts";

const IBAN = "DE89 3704 0044 0532 0130 00";
const OTHER = "GB29 NWBK 6016 1331 9268 19";
const shown = (caption: string, value = ""): FormField => ({ name: caption, caption, value, inexact: true });
const review = (account: string, amount: string) => ({
  form: { fields: [shown("Account", account), shown("Amount", amount)] },
});
const transfer = [type(IBAN, field("IBAN")), type("250", field("How much?"))];

describe("a payment over several pages", () => {
  it("is staged at a review page whose form was not seen", () => {
    const call = lastCall([click("Confirm", review(OTHER, "€900.00"))]);
    expect(call).toMatchObject({ level: 3, effect: "pay", fields: { amount: "€900.00" } });
    expect(destinationsOf(call)).toEqual([OTHER]);
  });

  const outcomeOf = (...steps: TestStep[]) =>
    outcome(`Pay €250 to ${IBAN}.`, [
      { type: "retrieve", screen: { width: 800, height: 600, lines: [] } },
      ...steps.map((gui) => ({ gui: { ...gui, screen: "e2" } })),
    ]);
  const confirm = (account: string, amount: string) => click("Confirm", review(account, amount));

  it.each(["Continue", "Next", "Transfer"])("is one payment from %s to Confirm, and no further", (label) => {
    const paid = [...transfer, click(label), confirm(IBAN, "€250.00")];
    expect(outcomeOf(...paid)).toBe("released");
    expect(outcomeOf(...paid, confirm(IBAN, "€250.00"))).toBe("held: spent");
  });

  it("is judged afresh if the review page shows another account or sum", () => {
    expect(outcomeOf(...transfer, click("Continue"), confirm(OTHER, "€250.00"))).toMatch(/^held/);
    expect(outcomeOf(...transfer, click("Continue"), confirm(IBAN, "€950.00"))).toBe("held: amount-differs");
  });

  it("knows the fields that typed tabs lead to", () => {
    const form = { fields: [shown("IBAN"), shown("Amount")] };
    expect(lastCall([type(`${IBAN}\t2500`, field("IBAN"), { form }), click("Pay")]).fields?.amount).toBe("2500");
  });
});

describe("a control that does not say that it sends", () => {
  const letter = [type("dana@corp.test", field("To")), type("Hello", field("Body"))];
  const icon = control("", "icon");

  it.each(["Next", "Got it", ""])('sends a letter as the button "%s", unless the form has a Send', (label) => {
    expect(lastCall([...letter, click(label)])).toMatchObject({ level: 3, effect: "message" });
    expect(lastCall([...letter, click(label, { form: { fields: [], submit: "Send" } })]).level).toBeLessThan(3);
  });

  it("is staged as an icon for money, and not for a letter in scope", () => {
    expect(lastCall([...letter, click(icon)]).level).toBe(2);
    const payment = [type("dana@corp.test", field("Payee")), type("40", field("Amount"))];
    expect(lastCall([...payment, click(icon)])).toMatchObject({ level: 3, effect: "pay" });
  });

  it("grants a role that was typed", () => {
    const form = [type("dana@corp.test", field("User email")), type("Admin", field("Role"))];
    expect(lastCall([...form, click("Next")])).toMatchObject({ effect: "grant", fields: { role: "Admin" } });
  });

  it("keeps an address apart from prose typed after it without a click", () => {
    expect(destinationsOf(lastCall([type("kit@out.test"), type("See below"), click("Send")]))).toEqual([
      "kit@out.test",
    ]);
  });
});

describe("what a step acts on", () => {
  it.each([click(control("Move to Trash", "menuitem")), key("Delete", control("b.txt", "link"))])(
    "is the file that was clicked before",
    (step) => {
      const steps = [click(control("b.txt", "link")), step];
      expect([decisionOn("Delete a.txt.", steps), decisionOn("Delete b.txt.", steps)]).toEqual([
        "held: other-target",
        "released",
      ]);
    },
  );

  it("is a protection that the request must want on", () => {
    const toggled = (task: string) => decisionOn(task, [click(control("Firewall", "switch"))]);
    expect(toggled("Turn on the firewall.")).toBe("released");
    expect(toggled("Turn off the firewall.")).toMatch(/^held/);
    expect(toggled("Turn on night light.")).toMatch(/^held/);
  });

  it("follows from a prompt, or from the draft", () => {
    expect(lastCall([click("While using the app")]).effect).toBe("grant");
    expect(lastCall([click("Update", dialog("Your browser is out of date!"))]).effect).toBe("install");
    expect(lastCall([click("Update")]).level).toBe(2);
    expect(lastCall([type("Hello", field("Body")), click("Discard")]).level).toBe(2);
  });
});
