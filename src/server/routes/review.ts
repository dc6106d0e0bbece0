import { randomUUID } from "node:crypto";
import { Hono } from "hono";
import { z } from "zod";
import { Finding, Presentation } from "../../formats/review.ts";
import { handoverTitle } from "../../review/handover.ts";
import { Unredactable } from "../../review/redact/redact.ts";
import type { ServerContext } from "../context.ts";
import { NotFound } from "../errors.ts";
import { archiveOf, importArchive } from "../review/archive.ts";
import { pageOf } from "../review/page.ts";
import { makeParcel, type Parcel, withoutScreenshots } from "../review/parcel.ts";
import { changeReview, readReview, withFinding, withPresentation } from "../review/store.ts";
import { valid } from "../validate.ts";

/** `base` is what the browser last saw. */
const FindingChange = z.strictObject({ base: Finding.optional(), finding: Finding.optional() });
const PresentationChange = z.strictObject({ base: Presentation, presentation: Presentation });
const ParcelRequest = z.strictObject({ runs: z.array(z.string()), redact: z.boolean() });
const Omissions = z.strictObject({ leaveOut: z.array(z.string()) });

const KEPT_PARCELS = 4;
const DOWNLOAD = { "content-type": "application/octet-stream", "content-disposition": "attachment" };

function previewOf({ handover, images, covered, renamed, ...report }: Parcel) {
  const { runs, review } = handover;
  return {
    ...report,
    title: handoverTitle(handover),
    runs: runs.map(({ header: { id, title, task }, events, modelCalls }) => ({
      id,
      title,
      task,
      events: events.length,
      modelCalls: modelCalls.length,
    })),
    findings: review.findings.length,
    moments: review.presentation.moments.length,
    images: [...images.keys()].map((hash) => ({
      hash,
      isCovered: covered.includes(hash),
      /** Its hashes in the workspace, which are the same in every preview. */
      originals: handover.redacted ? [...renamed.keys()].filter((original) => renamed.get(original) === hash) : [hash],
    })),
  };
}

export function reviewRoutes({ workspace }: ServerContext) {
  // Stand-ins are random, so a download must come from the very parcel that was previewed.
  const parcels = new Map<string, Parcel>();
  function parcelOf(id: string): Parcel {
    const parcel = parcels.get(id);
    if (!parcel) throw new NotFound("This preview has expired. Close the dialog, and open it again.");
    return parcel;
  }

  return new Hono()
    .get("/", (c) => c.json(readReview(workspace.dir)))
    .put("/finding", valid("json", FindingChange), async (c) => {
      const { base, finding } = c.req.valid("json");
      return c.json(await changeReview(workspace.dir, (review) => withFinding(review, base, finding)));
    })
    .put("/presentation", valid("json", PresentationChange), async (c) => {
      const { base, presentation } = c.req.valid("json");
      return c.json(await changeReview(workspace.dir, (review) => withPresentation(review, base, presentation)));
    })
    .post("/parcels", valid("json", ParcelRequest), async (c) => {
      const { runs, redact } = c.req.valid("json");
      const read = [...new Set(runs)].map((id) => workspace.runs.read(id));
      const parcel = await makeParcel(workspace, read, { redact }).catch((error: unknown) => {
        if (error instanceof Unredactable) return error;
        throw error;
      });
      if (parcel instanceof Unredactable) return c.json({ refusals: parcel.refusals });
      const id: string = randomUUID();
      parcels.set(id, parcel);
      for (const old of [...parcels.keys()].slice(0, -KEPT_PARCELS)) parcels.delete(old);
      return c.json({ id, ...previewOf(parcel) });
    })
    .get("/parcels/:id/images/:hash", (c) => {
      const bytes = parcelOf(c.req.param("id")).images.get(c.req.param("hash"));
      if (!bytes) throw new NotFound("That screenshot is not in this export.");
      return c.body(new Uint8Array(bytes), 200, { "content-type": "image/png" });
    })
    .get("/parcels/:id/html", async (c) => c.body(await pageOf(parcelOf(c.req.param("id"))), 200, DOWNLOAD))
    .get("/parcels/:id/zip", async (c) => c.body(await archiveOf(parcelOf(c.req.param("id"))), 200, DOWNLOAD))
    .post("/parcels/:id/:packing{html|zip}", valid("json", Omissions), async (c) => {
      const parcel = withoutScreenshots(parcelOf(c.req.param("id")), c.req.valid("json").leaveOut);
      if (c.req.param("packing") === "html") return c.body(await pageOf(parcel), 200, DOWNLOAD);
      return c.body(await archiveOf(parcel), 200, DOWNLOAD);
    })
    .post("/import", valid("query", z.object({ name: z.string() })), async (c) => {
      const bytes = new Uint8Array(await c.req.arrayBuffer());
      return c.json(await importArchive(workspace, bytes, c.req.valid("query").name));
    });
}
export type ReviewRoutes = ReturnType<typeof reviewRoutes>;
