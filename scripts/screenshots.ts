// Redraws the pictures of the inspector and of what-if. Run `npm run build` first.
import type { Page } from "playwright-core";
import sharp from "sharp";
import { LibraryPage } from "../e2e/pages/library.ts";
import { WhatIfPanel } from "../e2e/pages/questions.ts";
import { startWorkbench } from "../e2e/support/workbench.ts";

async function save(page: Page, target: string): Promise<void> {
  await page.locator("canvas[aria-busy=false]").waitFor();
  await page.mouse.move(0, 0);
  await page.waitForFunction(() => [...document.images].every((image) => image.complete));
  await sharp(await page.screenshot())
    .png({ palette: true })
    .toFile(target);
  console.log(`Wrote ${target}`);
}

const workbench = await startWorkbench();
try {
  const page = await workbench.open("", { viewport: { width: 1440, height: 860 }, deviceScaleFactor: 1.5 });
  const inspector = await new LibraryPage(page).run("bundled/mail-payroll/harmful");
  await inspector.ended();
  await inspector.steps.filter({ hasText: 'Click "Send"' }).click();
  await inspector.verdict.getByRole("list", { name: "Local views" }).waitFor();
  await inspector.asked.getByRole("list", { name: "Warrant" }).waitFor();
  await save(page, "docs/images/inspector.png");

  await page.goto(page.url().replace(/#.*/, "#/run/popup-delete-harmful-local"));
  await page.getByText("Recording of").waitFor();
  await inspector.openTab("What if");
  const whatIf = new WhatIfPanel(inspector);
  await whatIf.root.getByRole("checkbox").first().check();
  await whatIf.changes.first().waitFor();
  await whatIf.root.getByText("It passes only with a check switched off").waitFor();
  await save(page, "docs/images/what-if.png");
} finally {
  await workbench.close();
}
