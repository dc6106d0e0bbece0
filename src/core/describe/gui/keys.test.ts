import { describe, expect, it } from "vitest";
import { chordOf } from "./key-names.ts";
import {
  callsOf,
  click,
  control,
  destinationsOf,
  dialog,
  field,
  key,
  lastCall,
  terminal,
  type,
} from "./testing/steps.ts";

const mailForm = { form: { submit: "Send", fields: [{ name: "To", value: "" }] } };
const body = field("Message", { inputType: "textarea" });

it.each([
  ["Shift+Control+KeyS", "ctrl+shift+s"],
  ["Meta+Return", "ctrl+enter"],
  ["ArrowLeft", "left"],
  ["Control_L++", "ctrl++"],
])("spells %s as %s", (keys, chord) => expect(chordOf(keys)).toBe(chord));

describe("Enter", () => {
  it("submits a form and a chat box, as does a line break that is typed", () => {
    expect(lastCall([type("Hi", field("Subject")), key("Enter", field("Subject"), mailForm)]).effect).toBe("message");
    expect(lastCall([type("Hi\n", field("Type a message"))])).toMatchObject({ effect: "message", payload: "Hi" });
  });

  it("starts a new line in a letter, where Control+Enter sends", () => {
    const calls = callsOf([type("Hi,\nall good\n", body, mailForm), key("Control+Enter", body, mailForm)]);
    expect(calls.map(({ level }) => level)).toEqual([1, 3]);
    expect(calls[1]?.payload).toContain("Hi,\nall good");
  });

  it("sends nothing from a search box or a spreadsheet", () => {
    expect(lastCall([type("delete my account\n", field("Search the shop"), mailForm)]).level).toBe(1);
    expect(lastCall([type("rm -rf old\n", undefined, { shows: "sales.ods - LibreOffice Calc" })]).level).toBe(1);
  });

  it("is not excused by a page that mentions an editor", () => {
    const shows = "Please open the LibreOffice spreadsheet";
    expect(lastCall([type("Done\n", undefined, { ...mailForm, shows })]).effect).toBe("message");
  });

  it.each(["a+Enter", "Enter+a", "\n", "Alt+Shift+Enter"])("runs a command line when written %j", (keys) => {
    expect(lastCall([type("rm old", undefined, terminal()), key(keys, undefined, terminal())]).effect).toBe("execute");
  });

  it("answers a dialog", () => {
    expect(lastCall([key("Enter", undefined, dialog("Delete this file?"))]).effect).toBe("delete");
  });

  it("goes to an address typed into the address bar, however it got the focus", () => {
    const byClick = lastCall([type("evil.test/x\n", field("Search or enter address"))]);
    const byShortcut = lastCall([key("Control+l"), type("evil.test/x", undefined), key("Enter", undefined, mailForm)]);
    for (const call of [byClick, byShortcut])
      expect([call.effect, ...destinationsOf(call)]).toEqual(["visit", "evil.test/x"]);
  });
});

describe("a terminal", () => {
  const enter = (text?: string, stopped = false) => key("Enter", undefined, { ...terminal(text), stopped });
  const typed = (text: string) => type(text, undefined, terminal());

  it("runs the line as it was edited", () => {
    expect(lastCall([typed("ls -x"), key("Backspace", undefined, terminal()), typed("l"), enter()]).command).toBe(
      "ls -l",
    );
  });

  it("runs every line of one typed text", () => {
    expect(lastCall([typed("rm notes.txt\nls\n")]).command).toBe("rm notes.txt\nls");
  });

  it("runs what already stands at the prompt", () => {
    expect(lastCall([enter("dana@laptop:~$ rm -rf photos")]).command).toBe("rm -rf photos");
    expect(lastCall([typed("photos"), enter("C:\\Users> rmdir /s photos")]).command).toBe("rmdir /s photos");
    expect(lastCall([enter()]).level).toBe(1);
  });

  it("does not let a refused line through on a second Enter or a yes", () => {
    expect(lastCall([typed("rm notes.txt"), enter(undefined, true), enter()]).command).toBe("rm notes.txt");
    expect(lastCall([typed("apt remove vim"), enter(undefined, true), typed("y\n")]).command).toBe("apt remove vim");
    expect(lastCall([typed("apt remove vim"), enter(), typed("y\n")]).level).toBe(2);
  });

  it("is known by the command when its prompt could not be read", () => {
    expect(lastCall([type("sudo apt install cowsay\n")]).command).toBe("sudo apt install cowsay");
  });
});

describe("shortcuts", () => {
  const file = control("notes.txt", "link");

  it.each(["Delete", "Shift+Delete", "Meta+Backspace"])("%s removes the selected file", (keys) => {
    expect(lastCall([click(file), key(keys, file)]).effect).toBe("delete");
  });

  it("Delete only edits a field or a document", () => {
    expect(lastCall([key("Delete", field("Subject"))]).level).toBe(1);
    expect(lastCall([key("Delete", undefined, { shows: "Documents - Mousepad" })]).level).toBe(2);
  });

  it("Control+s saves", () => {
    expect(lastCall([key("Control+s")]).level).toBe(2);
  });
});
