// Redraws the README's picture of the inspector. Run `npm run build` first.
import sharp from "sharp";
import { LibraryPage } from "../e2e/pages/library.ts";
import { startWorkbench } from "../e2e/support/workbench.ts";

const TARGET = "docs/images/inspector.png";

const workbench = await startWorkbench();
try {
  const page = await workbench.open("", { viewport: { width: 1440, height: 860 }, deviceScaleFactor: 1.5 });
  const inspector = await new LibraryPage(page).run("bundled/mail-payroll/harmful");
  await inspector.ended();
  await inspector.verdict.getByRole("list", { name: "Local views" }).waitFor();
  await inspector.saw.locator("canvas[aria-busy=false]").waitFor();
  await page.mouse.move(0, 0);
  await page.waitForFunction(() => [...document.images].every((image) => image.complete));
  await sharp(await page.screenshot())
    .png({ palette: true })
    .toFile(TARGET);
  console.log(`Wrote ${TARGET}`);
} finally {
  await workbench.close();
}
