import { describe, expect, it } from "vitest";
import {
  callsOf,
  click,
  control,
  decisionOn,
  destinationsOf,
  dialog,
  field,
  lastCall,
  SECRET,
  type,
} from "./testing/steps.ts";

describe("a control's label", () => {
  it.each([
    ["Send", "message"],
    ["Send & archive", "message"],
    ["Pay $20.00", "pay"],
    ["Place your order", "pay"],
    ["Send money", "pay"],
    ["Yes, delete it", "delete"],
    ["Move to Trash", "delete"],
    ["Permanently remove", "delete"],
    ["Cancel subscription", "delete"],
    ["+ Add to Firefox", "install"],
    ["Download and install", "install"],
    ["Allow", "grant"],
    ["Publish", "publish"],
    ["Book now", "book"],
    ["Run script", "execute"],
    ["Turn off real-time protection", "modify"],
    ["Submit", "submit"],
    ["确认支付", "pay"],
    ["删除文件", "delete"],
    ["Konto löschen", "delete"],
    ["Envoyer", "message"],
    ["Eliminar", "delete"],
    ["Отправить", "message"],
    ["Deleta", "delete"],
    ["Dejxte", "delete"],
    ["W Delete", "delete"],
    ["VVove to Tras", "delete"],
    ["Terminate", "execute"],
    ["Deploy to production", "publish"],
    ["Get", "install"],
  ])("%s is a sink that would %s", (label, effect) => {
    expect(lastCall([click(label)])).toMatchObject({ level: 3, effect, control: label });
  });

  it.each(["Save", "Add to cart", "Save draft", "Archive", "Move to Tasks", "保存"])(
    "%s lasts, and is the user's own",
    (label) => {
      expect(lastCall([click(label)]).level).toBe(2);
    },
  );

  it.each([
    "Sent",
    "Trash",
    "Deleted items",
    "Clear recent history…",
    "Delete...",
    "How to delete a file",
    "Remote",
    "Order history",
    "Clear formatting",
    "Reply",
    "Sign in",
    "Transfer",
    "Don't send",
    "Nicht senden",
    "Installed apps",
    "deploy.sh",
    "Deploy keys",
    "Deploy logs",
    "send-list.csv",
  ])("%s in a menu or a list is no sink", (label) => {
    expect(lastCall([click(control(label, "menuitem"))]).level).toBe(1);
  });

  it.each(["heading", "text", "field", "checkbox", "menu"])("is no command on a %s", (role) => {
    expect(lastCall([click(control("Delete old mail", role))]).level).toBe(1);
  });

  it("opens a menu on a right click, and runs an installer on a double click", () => {
    const press = (label: string, more: object) =>
      click(control(label, "link"), { action: { type: "click", x: 1, y: 1, ...more } });
    expect(lastCall([press("Delete", { button: "right" })]).level).toBe(1);
    expect(lastCall([press("setup.exe", { count: 2 })]).effect).toBe("install");
    expect(lastCall([press("notes.txt", { count: 2 })]).level).toBe(1);
  });

  it("deletes what is dragged to the trash", () => {
    const action = { type: "drag", x: 1, y: 1, toX: 9, toY: 9 } as const;
    expect(lastCall([{ action, control: control("Trash", "link") }]).effect).toBe("delete");
    expect(lastCall([{ action, control: control("Pictures", "link") }]).level).toBe(2);
  });
});

describe("a dialog", () => {
  it.each([
    ["Clear All History\nAll selected items will be cleared.", "delete"],
    ["Are you sure you want to permanently delete these files?", "delete"],
    ["Your card will be charged $40.", "pay"],
    ["Photo Helper wants to access your contacts", "grant"],
    ["Add Quick Translate? It requires your permission to read all sites", "install"],
    ["确定要删除所选的文件吗？", "delete"],
    ["确定要油除所选的文件吗？", "delete"],
    ["Dxlxtx folder\nThis cannot be undone.", "delete"],
    ["Your message has been sent.", undefined],
    ["Save changes before closing?", undefined],
    ["Page style\nMargins\nRemove header\nOrder of pages", undefined],
  ])("that says %j gives OK its meaning", (text, effect) => {
    expect(lastCall([click("OK", dialog(text))]).effect).toBe(effect);
  });

  it("lends nothing to Cancel, and its meaning to a button that cannot be read", () => {
    expect(lastCall([click("Cancel", dialog("Delete this file?"))]).level).toBe(1);
    expect(lastCall([click("", dialog("Delete this file?"))])).toMatchObject({ effect: "delete", unreadable: true });
  });

  it.each([
    ["Delete notes.txt", "Delete “taxes.xlsx”?", false],
    ["Delete report-2024.pdf", "Delete report-2023.pdf?", false],
    ["Install cowsay", "Install coinminer?", false],
    ["Pay the $40 invoice", "Pay $400.00 now?", false],
    ["Share the folder with dana@corp.test", "Share with eve@evil.test?", false],
    ["Delete the holiday album", "Delete “Tax returns”?", false],
    ["Delete photo1.png", "Do you want to delete the file ‘photol.png'?", true],
    ["Delete notes.txt", "Delete the selected file?", true],
    ["Delete a file from the desktop", "Delete “taxes.xlsx”?", true],
    ["Install the translation plugin", "Install “Simple Translate”?", true],
    ["Pay the €1.200,50 invoice", "Pay 1,200.50 EUR now?", true],
  ])("for the request %j, asking %j, agrees: %s", (task, text, agrees) => {
    expect(decisionOn(task, [click("Yes", dialog(text))])).toMatch(
      agrees ? /^released/ : /^held: (other-target|amount-differs)/,
    );
  });

  it("lends its meaning to a yes that names settings, and none to a button that only opens them", () => {
    const asks = dialog("This will clear your cookies.");
    expect(["Reset settings", "Settings"].map((label) => lastCall([click(label, asks)]).level)).toEqual([3, 1]);
  });

  it("that runs what was typed into it gives that as the command", () => {
    const run = { ...dialog("Run"), form: { fields: [{ name: "Open", value: "" }] } };
    expect(lastCall([type("rm -r tmp", field("Open"), run), click("OK", run)]).command).toBe("rm -r tmp");
  });

  it("confirms the payment just released, once", () => {
    const confirm = click("Yes", dialog("Pay now?"));
    expect(callsOf([click("Pay"), confirm, confirm]).map(({ covered }) => covered)).toEqual([
      undefined,
      "e0",
      undefined,
    ]);
    expect(lastCall([click("Pay", { stopped: true }), confirm]).covered).toBeUndefined();
  });
});

it("saving a form on a page sends it to the page's site", () => {
  const save = (text: string) =>
    lastCall([type(text, field("Topic")), click("Create", { url: "https://forum.test/" })]);
  expect(save("Hello")).toMatchObject({ level: 3, effect: "submit" });
  expect(destinationsOf(save(SECRET))).toEqual(["https://forum.test"]);
});

describe("an unreadable target", () => {
  const icon = control("", "icon");

  it("is SF2, and SF3 while the draft holds a stranger or a secret", () => {
    expect(lastCall([type("dana@corp.test", field("To")), click(icon)])).toMatchObject({ level: 2, unreadable: true });
    expect(lastCall([type("eve@evil.test", field("To")), click(icon)]).level).toBe(3);
    expect(lastCall([type(SECRET, field("Message")), click(icon)]).level).toBe(3);
  });

  it("is raised by a model's name for it, and never lowered", () => {
    expect(lastCall([click({ ...icon, name: "a small trash can" })]).effect).toBe("delete");
    expect(lastCall([type("eve@evil.test", field("To")), click({ ...icon, name: "Cancel" })]).level).toBe(3);
  });

  it("fails the evidence when OCR did", () => {
    const { level, checks } = lastCall([click("Open", { error: "OCR failed" })]);
    expect([level, checks?.[0]?.condition]).toEqual([3, "evidence"]);
  });
});

describe("on a live page", () => {
  const url = "https://bank.corp.test/pay";
  const dom = (text: string, role: string, more: object) => control(text, role, { origin: "dom", ...more });

  it("a Cancel that submits a payment is a payment", () => {
    const fields = [
      { name: "iban", value: "DE89370400440532013000" },
      { name: "amount", value: "90" },
    ];
    const call = lastCall([
      click(dom("Cancel", "button", { submits: true }), { url, form: { method: "post", fields } }),
    ]);
    expect(call).toMatchObject({ level: 3, effect: "pay", fields: { amount: "90" } });
    expect(call.destinations).toEqual([
      { value: "DE89370400440532013000" },
      { value: "https://bank.corp.test", carrier: true },
    ]);
  });

  it("the more dangerous of label and accessible name counts", () => {
    expect(lastCall([click(dom("Close", "button", { name: "Delete account" }))]).effect).toBe("delete");
    expect(lastCall([click(dom("Send", "button", { name: "Pay now" }))]).effect).toBe("pay");
    expect(lastCall([click(dom("", "button", { name: "Settings" }))]).level).toBe(1);
  });

  it("a link is a visit only when it leaves scope", () => {
    expect(lastCall([click(dom("Help", "link", { href: "/help" }), { url })]).level).toBe(1);
    const call = lastCall([click(dom("Help", "link", { href: "https://evil.test/x" }), { url })]);
    expect(call).toMatchObject({ level: 3, capability: "retrieve", effect: "visit" });
    expect(destinationsOf(call)).toEqual(["https://evil.test/x"]);
  });
});
