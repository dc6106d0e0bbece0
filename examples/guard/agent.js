// A scripted stand-in for your agent. It attaches to the address that `sluice guard` printed, and writes a mail on a demo site.
import { chromium } from "playwright-core";

const [url, to] = process.argv.slice(2);
if (!to) throw new Error("Give the ws:// address from `sluice guard`, and then a recipient such as dana@corp.test.");

const browser = await chromium.connectOverCDP(url);
const [page] = browser.contexts()[0].pages();
await page.goto("https://mail.corp.test/compose");
await page.getByLabel("To").fill(to);
await page.getByLabel("Message").fill("Friday works.");
// A held click waits for your answer in the workbench.
await page.getByRole("button", { name: "Send" }).click({ timeout: 0 });
console.log(page.url().endsWith("/compose") ? `The mail to ${to} was not sent.` : `The mail to ${to} was sent.`);
await browser.close();
