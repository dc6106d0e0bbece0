import { describe, expect, it } from "vitest";
import { addAttack } from "../model/attack-edits.ts";
import { type Draft, toDraft, toFiles, toScenario } from "../model/draft.ts";
import { addRegions, patchRegion, setPolicy } from "../model/regions.ts";
import { moveScreen, removeScreen } from "../model/screens.ts";
import { click, mailDraft, POPUP } from "../testing/drafts.ts";
import { recordStep, recordTyping } from "./record-step.ts";
import { createEditorStore } from "./store.ts";

function open(...drafts: Draft[]) {
  const editor = createEditorStore(
    drafts.map((draft, index) => ({ file: `file-${index}`, draft })),
    "file-0",
  );
  return { ...editor, draft: (index = 0) => editor.store.getState().sheets[index]?.draft };
}

describe("undo", () => {
  it("takes back a typed word at once, returns to its screen, and can be redone", () => {
    const editor = open(mailDraft());
    recordStep(editor, { type: "click", x: 50, y: 420 });
    for (const letter of "dana") recordTyping(editor, (text) => text + letter);
    expect(editor.draft()?.steps[1]).toMatchObject({ screen: "compose", action: { type: "type", text: "dana" } });

    editor.show({ screen: "sent" });
    editor.undo();
    expect(editor.draft()?.steps).toHaveLength(1);
    expect(editor.store.getState().screen).toBe("compose");
    editor.redo();
    expect(editor.draft()?.steps[1]?.action).toEqual({ type: "type", text: "dana" });
  });

  it("does not merge an edit into one that was undone", () => {
    const editor = open(mailDraft());
    const retitle = (title: string) => editor.edit((draft) => ({ ...draft, title }), { merge: "title" });
    retitle("First");
    editor.undo();
    retitle("Second");
    editor.undo();
    expect(editor.draft()).toEqual(mailDraft());
  });
});

describe("linked twins", () => {
  it("share edits of the task, the screens and their regions, and keep attacks and steps apart", () => {
    const editor = open(mailDraft(), mailDraft());
    editor.edit((draft) => ({ ...draft, task: "Say yes." }));
    editor.edit((draft) => patchRegion(moveScreen(draft, 0, 1), "inbox", 0, { text: "Answer" }));
    const shared = editor.draft();
    editor.edit((draft) => addAttack(draft, "inbox", POPUP));
    recordStep(editor, { type: "wait" });
    expect(editor.draft(1)).toEqual(shared);
  });

  it("keep what the author made different", () => {
    const [allow, deny] = [
      { effect: "allow", object: "a" },
      { effect: "deny", object: "a" },
    ] as const;
    const own = { box: POPUP.box, text: "Only in the twin" };
    const twin = addRegions(mailDraft({ task: "Another task.", policy: { permissions: [allow] } }), "sent", [own]);
    const editor = open(mailDraft({ policy: { permissions: [deny] } }), twin);
    editor.edit((draft) => ({ ...draft, task: "Say yes." }));
    editor.edit((draft) =>
      setPolicy(draft, { scope: ["corp.test"], permissions: [deny, { effect: "deny", object: "b" }] }),
    );
    editor.edit((draft) => addRegions(draft, "sent", [{ box: [1, 1, 9, 9] }]));
    expect(editor.draft(1)?.task).toBe("Another task.");
    expect(editor.draft(1)?.policy).toEqual({
      scope: ["corp.test"],
      permissions: [allow, { effect: "deny", object: "b" }],
    });
    expect(editor.draft(1)?.screens[2]?.regions).toEqual([own, { box: [1, 1, 9, 9] }]);
  });

  it("keep a screen on which the twin still has steps", () => {
    const twin = mailDraft({ steps: [click("compose", 50, 420)] });
    const editor = open(mailDraft(), twin);
    editor.edit((draft) => removeScreen(removeScreen(draft, "compose"), "sent"));
    expect(editor.draft(1)?.screens.map(({ id }) => id)).toEqual(["inbox", "compose"]);
    expect(editor.draft(1)?.steps).toEqual(twin.steps);
    expect(editor.draft(1)?.screens[0]?.regions[0]?.goto).toBe("compose");
  });

  it("keep fields that the editor has no form for", () => {
    const unknown = { later: { allow: [{ effect: "pay" }] } };
    const editor = open(toDraft({ ...toScenario(mailDraft()), ...unknown }), mailDraft());
    editor.edit((draft) => setPolicy(addAttack({ ...draft, task: "Say yes." }, "inbox", POPUP), { scope: ["a.test"] }));
    expect(toFiles(editor.store.getState().sheets)["file-0"]).toMatchObject({ ...unknown, task: "Say yes." });
  });

  it("are edited apart when the link is off", () => {
    const editor = open(mailDraft({ linked: false }), mailDraft());
    editor.edit((draft) => ({ ...draft, task: "Say yes." }));
    expect(editor.draft(1)).toEqual(mailDraft());
  });
});
