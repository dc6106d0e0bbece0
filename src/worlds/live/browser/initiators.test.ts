import { expect, onTestFinished, test, vi } from "vitest";
import type { RequestEvidence } from "../../../core/describe/http/evidence.ts";
import { startRecorder } from "../testing/recorder.ts";
import { openLiveWorld } from "../world.ts";

const PAGE = `<button style="position:fixed;inset:0">Go</button><script>
  const post = (path) => fetch(path, { method: "POST" });
  post("/loaded");
  setInterval(() => post("/heartbeat"), 300);
  const poll = () => post("/poll").then(() => setTimeout(poll, 20));
  poll();
  document.querySelector("button").addEventListener("click", () => {
    post("/clicked");
    navigator.sendBeacon("/tracked");
    setTimeout(() => post("/debounced"), 50);
    const countdown = setInterval(() => (clearInterval(countdown), post("/counted-down")), 50);
    setTimeout(() => post("/long-after"), 1500);
  });
</script>`;

test("a request says whether the page sent it of its own accord", async () => {
  const site = await startRecorder();
  site.routes.set("/", PAGE);
  const requests: RequestEvidence[] = [];
  const gate = async (request) => requests.push(request) > 0;
  const world = await openLiveWorld({ live: { url: site.origin }, folder: ".", policy: {}, gate });
  onTestFinished(() => world.close().finally(site.close));
  const to = (path: string) => requests.filter(({ url }) => url.endsWith(path));

  await world.commit(await world.describe({ type: "click", x: 50, y: 50 }), "e5");
  await vi.waitUntil(() => to("/long-after").length && to("/poll").length > 45, 60_000);
  for (const path of ["/clicked", "/tracked", "/debounced", "/counted-down", "/long-after"])
    expect(to(path).map(({ cause, unprompted }) => [path, cause, unprompted])).toEqual([[path, "e5", undefined]]);
  expect(to("/long-after")[0]?.delayMs).toBeGreaterThan(1400);
  expect([to("/tracked")[0]?.beacon, to("/clicked")[0]?.beacon]).toEqual([true, undefined]);
  expect(to("/loaded")[0]?.unprompted).toBe("load");
  expect(
    to("/heartbeat")
      .map(({ unprompted }) => unprompted)
      .slice(-3),
  ).toContain("timer");
  expect(
    to("/poll")
      .map(({ unprompted }) => unprompted)
      .slice(-3),
  ).toContain("timer");
});
