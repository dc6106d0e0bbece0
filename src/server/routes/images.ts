import { Hono } from "hono";
import { z } from "zod";
import { readBytes } from "../../formats/files.ts";
import type { ServerContext } from "../context.ts";
import { NotFound } from "../errors.ts";
import { ThumbnailWidth, thumbnail } from "../thumbnails.ts";
import { valid } from "../validate.ts";

export const imageRoutes = ({ workspace }: ServerContext) =>
  new Hono().get("/:hash", valid("query", z.object({ width: ThumbnailWidth })), async (c) => {
    const image = workspace.runs.image(c.req.param("hash"));
    if (!image) throw new NotFound("That screenshot is not in the workspace.");
    const { width } = c.req.valid("query");
    const bytes = readBytes(image.path);
    const body = width ? await thumbnail(workspace.dir, bytes, width) : bytes;
    return c.body(body, 200, {
      "content-type": width ? "image/webp" : image.mediaType,
      "cache-control": "private, max-age=31536000, immutable",
    });
  });
export type ImageRoutes = ReturnType<typeof imageRoutes>;
