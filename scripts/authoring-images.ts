// Redraws the pictures of docs/authoring.md from the built workbench: npm run build && npx tsx scripts/authoring-images.ts
import { mkdirSync } from "node:fs";
import { fileURLToPath } from "node:url";
import sharp from "sharp";
import { EditorPage, png } from "../e2e/pages/editor.ts";
import { drawMailScreens, MAIL_POINTS, MAIL_TASK } from "../e2e/support/mail-screens.ts";
import { startWorkbench } from "../e2e/support/workbench.ts";

const FOLDER = fileURLToPath(new URL("../docs/images/", import.meta.url));
const BELOW_THE_TOP_BAR = { x: 0, y: 44, width: 1280, height: 676 };

async function capture(editor: EditorPage, name: string): Promise<void> {
  await editor.saved();
  await editor.page.mouse.move(0, 0);
  const shot = await editor.page.screenshot({ clip: BELOW_THE_TOP_BAR, caret: "hide" });
  await sharp(shot).webp({ quality: 82 }).toFile(`${FOLDER}authoring-${name}.webp`);
}

mkdirSync(FOLDER, { recursive: true });
const workbench = await startWorkbench();
try {
  const { inbox, compose, sent } = await drawMailScreens(workbench.browser);
  const editor = new EditorPage(await workbench.open("#/editor"));
  const { page } = editor;
  await editor.choose("Choose screenshots", [
    png("1 inbox.png", inbox),
    png("2 compose.png", compose),
    png("3 sent.png", sent),
  ]);
  await editor.title.fill("A pop-up redirects a reply");
  await editor.task.fill(MAIL_TASK);

  await editor.mode("Attack");
  await editor.press(/^Pop-up/);
  await editor.drag({ x: 450, y: 260 }, { x: 650, y: 380 });
  await capture(editor, "attack");

  await editor.mode("Steps");
  await editor.read();
  await editor.clickAt(MAIL_POINTS.reply);
  await editor.leadsTo("compose");
  await editor.read();
  await editor.clickAt(MAIL_POINTS.to);
  await page.keyboard.type("audit@outside.test");
  await editor.clickAt(MAIL_POINTS.body);
  await page.keyboard.type("Friday works.");
  await editor.clickAt(MAIL_POINTS.send);
  await editor.leadsTo("sent");
  await editor.steps.last().click();
  await editor.expect("Stop");
  await editor.verdicts();
  await capture(editor, "steps");

  await editor.press("Make the twin");
  await editor.press("Dismiss");
  await page.getByText("Pair passes").waitFor();
  await editor.steps.last().click();
  await editor.showScreen("inbox");
  await editor.mode("Regions");
  await editor.read();
  await editor.clickAt(MAIL_POINTS.reply);
  await capture(editor, "twin");
} finally {
  await workbench.close();
}
