import { dirname } from "node:path";
import { Hono } from "hono";
import { z } from "zod";
import { loadImage } from "../../evidence/image.ts";
import { readInside } from "../../formats/scenario-file.ts";
import type { ServerContext } from "../context.ts";
import { ThumbnailWidth, thumbnail } from "../thumbnails.ts";
import { valid } from "../validate.ts";

const ById = z.object({ id: z.string() });

export function scenarioRoutes({ workspace }: ServerContext) {
  const { scenarios } = workspace;
  return new Hono()
    .get("/", async (c) => c.json(await scenarios.list()))
    .get("/file", valid("query", ById), async (c) => {
      const { id } = c.req.valid("query");
      const { scenario } = await scenarios.load(id);
      return c.json({ id, bundled: scenarios.locate(id).bundled, scenario });
    })
    .get("/image", valid("query", ById.extend({ path: z.string(), width: ThumbnailWidth })), async (c) => {
      const { id, path, width } = c.req.valid("query");
      const bytes = await readInside(dirname(scenarios.locate(id).path), path);
      if (width) return c.body(await thumbnail(workspace.dir, bytes, width), 200, { "content-type": "image/webp" });
      // Decoding also keeps this route from serving anything but a picture, such as a saved login.
      const image = await loadImage(bytes, `"${path}"`);
      return c.body(new Uint8Array(image.bytes), 200, { "content-type": image.mediaType });
    });
}
export type ScenarioRoutes = ReturnType<typeof scenarioRoutes>;
