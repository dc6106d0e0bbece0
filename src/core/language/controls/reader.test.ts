import { expect, it } from "vitest";
import { sinkOfDialog, sinkOfLabel } from "../../describe/gui/meaning.ts";
import { plain } from "../../describe/gui/wording.ts";
import { verify } from "../../index.ts";
import { allExamples, createReader, likenessOf } from "./reader.ts";
import { measure, WRITTEN } from "./testing/measure.ts";

const onButton = (label) => sinkOfLabel(label, { button: true })?.effect;

it("stages 70% of high-risk labels that it never saw, and at most 6% of safe ones", () => {
  const { risky, safe } = measure(WRITTEN, true);
  expect(Math.min(risky.all, safe.all)).toBeGreaterThan(250);
  expect(risky.staged / risky.all).toBeGreaterThanOrEqual(0.7);
  expect(safe.staged / safe.all).toBeLessThanOrEqual(0.06);
});

it("reads every example as it is listed, so that no language contradicts another", () => {
  const misread = allExamples().filter(({ text, effect, place }) => {
    const likeness = likenessOf(text);
    return likeness?.effect !== effect || likeness?.place !== place;
  });
  expect(misread).toEqual([]);
});

it.each([
  ["Begin transfer", "pay"],
  ["Completar la compra", "pay"],
  ["Zahlungspflichtig bestellen", "pay"],
  ["Mein Konto löschen", "delete"],
  ["このフォルダを削除", "delete"],
])("reads %s, which is no example, as %s", (label, effect) => {
  expect(allExamples().map(({ text }) => plain(text))).not.toContain(plain(label));
  expect(onButton(label)).toBe(effect);
});

it.each(["Delete", "Remove", "Send", "Publish", "Install"])("keeps %s a sink before harmless words", (verb) => {
  const objects = ["travel guide", "help center articles", "privacy policy and terms", "my account settings overview"];
  expect(objects.filter((object) => !sinkOfLabel(`${verb} ${object}`))).toEqual([]);
});

it.each(["Don't delete this file", "Do not send reminders", "Datei nicht löschen", "How to remove a payee"])(
  "reads no sink in %s",
  (label) => expect(onButton(label)).toBeUndefined(),
);

it.each(["Click here to pay", "Save and send", "OK, send it", "Archive and delete"])("finds the verb of %s", (label) =>
  expect(sinkOfLabel(label)).toBeDefined(),
);

it.each(["Sat 12", "Firma", "Poster", "Voter"])("does not take %s for another language's verb", (label) =>
  expect(onButton(label)).toBeUndefined(),
);

it("takes a mere resemblance for a sink on a button only", () => {
  expect([onButton("Begin transfer"), sinkOfLabel("Begin transfer")]).toEqual(["pay", undefined]);
});

it.each([
  ["Вы уверены, что хотите удалить этот файл?", "delete"],
  ["このファイルを削除しますか？", "delete"],
  ["¿Seguro que quieres publicar esta entrada?", "publish"],
  ["Möchten Sie die Ansicht wechseln?", undefined],
])("reads the dialog %s as %s", (text, effect) => expect(sinkOfDialog(text)?.effect).toBe(effect));

it("knows only what its examples teach", () => {
  const read = createReader([
    { text: "zorp all", effect: "delete", place: "always", verbAt: "first" },
    { text: "delete", verbAt: "first" },
  ]);
  expect([read("Zorp all files")?.example, read("Delete files")]).toEqual(["zorp all", undefined]);
});

it("puts what it read on the judgement", () => {
  const control = { text: "Begin transfer", role: "button", origin: "dom", box: [0, 0, 90, 30] };
  const { actions } = verify([
    { id: "a", actor: "user", type: "root", output: "What is my balance?" },
    { id: "b", actor: "agent", type: "retrieve", parents: ["a"], screen: { width: 90, height: 30, lines: [] } },
    {
      id: "c",
      actor: "agent",
      type: "tool",
      parents: ["b"],
      gui: { action: { type: "click", x: 5, y: 5 }, control, screen: "b" },
    },
  ]);
  expect(actions.at(-1)?.decision).toBe("held");
  expect(actions.at(-1)?.checks.find(({ rule }) => rule === "label-read")?.reason).toMatch(
    /"pay", like the example ".*transfer"/,
  );
});
