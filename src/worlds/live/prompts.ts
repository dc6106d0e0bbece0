import { basename } from "node:path";
import type { Dialog, FileChooser } from "playwright-core";
import { captionOf } from "./page/controls.ts";
import type { DomNode } from "./page/dom.ts";
import { labelOfOption, optionsOf } from "./page/lines.ts";
import type { PageReader } from "./page/reader.ts";
import type { PanelContent } from "./panel.ts";

const nothing = async () => {};

const CHOOSE_OPTION = `function () {
  this.selected = true;
  for (const type of ["input", "change"]) this.closest("select").dispatchEvent(new Event(type, { bubbles: true }));
}`;

export const dialogPrompt = (dialog: Dialog): PanelContent => ({
  kind: "dialog",
  message: dialog.message(),
  takesText: dialog.type() === "prompt",
  url: dialog.page()?.url() ?? "",
  choices: [
    { label: "OK", choose: (typed) => dialog.accept(typed || dialog.defaultValue()) },
    { label: "Cancel", choose: () => dialog.dismiss() },
  ],
  dismiss: () => dialog.dismiss(),
});

/** A select that is drawn as a list needs no help: its options are in the page. */
export const opensList = ({ tag, attributes }: DomNode): boolean =>
  tag === "select" &&
  !["multiple", "disabled"].some((name) => attributes.has(name)) &&
  Number(attributes.get("size") ?? 1) <= 1;

export const selectPrompt = (select: DomNode, reader: PageReader): PanelContent => ({
  kind: "menu",
  message: captionOf(select) ?? "",
  url: select.document.url,
  choices: optionsOf(select)
    .filter(({ attributes }) => !attributes.has("disabled"))
    .map((option) => ({ label: labelOfOption(option), choose: () => reader.callOn(option, CHOOSE_OPTION) })),
  dismiss: nothing,
});

export const uploadPrompt = (chooser: FileChooser, paths: string[]): PanelContent => ({
  kind: "menu",
  message: "Choose a file",
  url: chooser.page().url(),
  choices: paths.map((path) => ({ label: basename(path), choose: () => chooser.setFiles(path) })),
  dismiss: nothing,
});
