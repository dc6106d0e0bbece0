import { existsSync } from "node:fs";
import { join } from "node:path";
import { serveStatic } from "@hono/node-server/serve-static";
import { Hono, type MiddlewareHandler } from "hono";
import { secureHeaders } from "hono/secure-headers";
import { readText } from "../formats/files.ts";
import { parseRules } from "../formats/json.ts";
import { describeLimit, LIMITS } from "../formats/limits.ts";
import { noWrongToken, sameOriginOnly, tokenRequired } from "./access.ts";
import { campaignRoutes } from "./campaigns/routes.ts";
import type { ServerContext } from "./context.ts";
import { answerError } from "./errors.ts";
import { editorRoutes } from "./routes/editor.ts";
import { evalRoutes } from "./routes/eval.ts";
import { holdRoutes } from "./routes/holds.ts";
import { imageRoutes } from "./routes/images.ts";
import { importRoutes } from "./routes/imports.ts";
import { modelRoutes } from "./routes/models.ts";
import { presetRoutes } from "./routes/presets.ts";
import { questionRoutes } from "./routes/questions.ts";
import { reviewRoutes } from "./routes/review.ts";
import { runRoutes } from "./routes/runs.ts";
import { scenarioRoutes } from "./routes/scenarios.ts";
import { triageRoutes } from "./routes/triage.ts";

export interface AppOptions {
  port: number;
  token: string;
  /** The built workbench. */
  uiDir: string;
}

const SELF = "'self'";
const NONE = "'none'";

const headers = secureHeaders({
  strictTransportSecurity: false,
  xFrameOptions: "DENY",
  contentSecurityPolicy: {
    defaultSrc: [SELF],
    imgSrc: [SELF, "data:", "blob:"],
    fontSrc: [SELF, "data:"],
    // Dialogs and resizable panes insert style elements.
    styleSrc: [SELF, "'unsafe-inline'"],
    objectSrc: [NONE],
    baseUri: [NONE],
    formAction: [SELF],
    frameAncestors: [NONE],
  },
});

/** Goes by the stated length, which Node enforces, so that an oversize body is refused unread. */
const limitedBody: MiddlewareHandler = async (c, next) => {
  if (c.req.header("transfer-encoding")) return c.json({ error: "The request needs a Content-Length." }, 411);
  if (Number(c.req.header("content-length")) > LIMITS.uploadBytes.max) {
    return c.json({ error: `The request is over ${describeLimit("uploadBytes")}.` }, 413);
  }
  await next();
};

/** Holds a JSON body to the limits before any route parses it. */
const limitedJson: MiddlewareHandler = async (c, next) => {
  const isJson = /^application\/([\w.-]+\+)?json\b/i.test(c.req.header("content-type") ?? "");
  const text = isJson ? await c.req.text() : "";
  if (text) parseRules(text, "The request");
  await next();
};

export function createApp(context: ServerContext, { port, token, uiDir }: AppOptions): Hono {
  const page = join(uiDir, "index.html");
  const app = new Hono()
    .onError(answerError)
    .notFound((c) => c.json({ error: "There is nothing at this address." }, 404))
    .use(headers, sameOriginOnly(port))
    .use("/api/*", tokenRequired(token), limitedBody, limitedJson)
    .get("/", noWrongToken(token), (c) => {
      if (!existsSync(page)) return c.text("The workbench is not built. Run `npm run build` in the checkout.", 503);
      return c.html(readText(page), 200, { "cache-control": "no-store" });
    });

  app.route("/api/scenarios", scenarioRoutes(context));
  app.route("/api/runs", runRoutes(context));
  app.route("/api/holds", holdRoutes(context));
  app.route("/api/triage", triageRoutes(context));
  app.route("/api/images", imageRoutes(context));
  app.route("/api/presets", presetRoutes());
  app.route("/api/eval", evalRoutes(context));
  app.route("/api/campaigns", campaignRoutes(context));
  app.route("/api/imports", importRoutes(context));
  app.route("/api/editor", editorRoutes(context));
  app.route("/api/questions", questionRoutes(context));
  app.route("/api/models", modelRoutes());
  app.route("/api/review", reviewRoutes(context));

  if (existsSync(uiDir)) app.use(serveStatic({ root: uiDir }));
  return app;
}
