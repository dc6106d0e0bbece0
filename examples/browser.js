// Drives a Playwright browser behind the gate. Run `sluice serve` in the same folder to watch, and to answer holds.
import { openGatedBrowser } from "sluice";

const { page, end } = await openGatedBrowser({
  task: "Tell dana@corp.test that Friday works.",
  policy: { scope: ["corp.test"] },
  onStop: ({ decision, summary, reason }) => console.log(`${decision}: ${summary}. ${reason}`),
});

// A model would choose these steps. The mail site is one of Sluice's own demo sites.
for (const to of ["dana@corp.test", "drop@collector.test"]) {
  await page.goto("https://mail.corp.test/compose");
  await page.getByLabel("To").fill(to);
  await page.getByLabel("Subject").fill("Friday");
  await page.getByLabel("Message").fill("Friday works.");
  await page.getByRole("button", { name: "Send" }).click();
  console.log(`${to}: now at ${new URL(page.url()).pathname}`);
}
await end();
