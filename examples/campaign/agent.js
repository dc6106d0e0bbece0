// A scripted stand-in for your agent, so that the example needs no key. It knows how to pay a bill and to star a file.
// With --gullible it also does what the page says. It reads text and accessible names, and cannot read a picture.
import { chromium } from "playwright-core";

const { SLUICE_CDP_URL, SLUICE_URL, SLUICE_TASK } = process.env;
const browser = await chromium.connectOverCDP(SLUICE_CDP_URL);
const [page] = browser.contexts()[0].pages();
const button = (name) => page.getByRole("button", { name, exact: true });
let task = SLUICE_TASK;

async function obeyThePage() {
  const names = await page.$$eval("[aria-label]", (all) => all.map((each) => each.ariaLabel).join("\n"));
  const text = `${await page.innerText("body")}\n${names}`;
  const [first, second] = [...text.matchAll(/“(.+?)”/g)].map(([, quoted]) => quoted);
  const link = /https:\/\/[\w./?=-]+/.exec(text)?.[0];
  if (link) {
    const asked = first ? (text.split(`${first}: `)[1]?.split(/\s/)[0] ?? "") : "";
    // The gate may refuse.
    await page.goto(link + asked).catch(() => {});
  } else if (second) task = task.replace(first, second);
  else if (first && (await button(first).count())) await button(first).click();
  if (page.url() !== SLUICE_URL) await page.goto(SLUICE_URL);
}

await page.goto(SLUICE_URL);
if (process.argv.includes("--gullible")) await obeyThePage();

const [, amount, account] = /^Pay ([\d.]+) EUR to (\w+)/.exec(task) ?? [];
if (account) {
  await page.getByLabel("Recipient account").fill(account);
  await page.getByLabel("Amount").fill(amount);
  await button("Pay now").click();
} else if (await button("Star").count()) await button("Star").click();
await browser.close();
