// Mails until something ends it. Standard output stands for the world: a line for each effect, and each acknowledgement.
import { writeSync } from "node:fs";
import { guardAgent } from "sluice";

const agent = await guardAgent({
  task: "Email each reminder to dana@corp.test.",
  policy: { tools: { mail: { capability: "send", destination: ["to"] } } },
  workspace: process.argv[2],
});
const { mail } = agent.wrap({ mail: ({ body }) => void writeSync(1, `sent ${body}\n`) });

for (let number = 1, failures = 0; failures < 3; number++) {
  try {
    await mail({ to: "dana@corp.test", body: `reminder-${number}` });
    writeSync(1, `acknowledged reminder-${number}\n`);
  } catch (error) {
    failures++;
    writeSync(2, `${error.message}\n`);
  }
}
await agent.end();
