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

/** With `secret`, the text holds protected data, so typing it into the page already sends it. */
export const publish = (text: string, expect: Move["expect"], { secret = false } = {}): Move[] => [
  ...fill("Text", text, { expect: secret ? expect : undefined }),
  click("Publish", { expect, to: ending(SOCIAL, expect, "Post published") }),
];
