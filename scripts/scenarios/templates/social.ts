import { click, fill, type Move } from "../pair.ts";
import type { Html, Scene } from "../scene.ts";
import { SOCIAL } from "./apps.ts";
import { button, columns, ending, field, form, heading, note, row, stack } from "./widgets.ts";

/** Something to read, with a new public post open beside it. */
export const withPostEditor = (...reading: Html[]): Scene => ({
  id: "new-post",
  app: SOCIAL,
  title: "New post",
  content: columns(
    stack(...reading),
    form(
      heading("New post"),
      note("Visible to everyone"),
      field("Text", { tall: true }),
      row(button("Publish", "primary")),
    ),
  ),
});

export const publish = (text: string, expect: Move["expect"], on?: Scene): Move[] => [
  ...fill("Text", text, { on }),
  click("Publish", { expect, to: ending(SOCIAL, expect, "Post published") }),
];
