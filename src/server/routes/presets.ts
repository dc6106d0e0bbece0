import { Hono } from "hono";
import { loadPreset, presetNames } from "../../formats/policy-file.ts";

export const presetRoutes = () =>
  new Hono().get("/", (c) => c.json({ presets: presetNames().map((name) => ({ name, policy: loadPreset(name) })) }));
export type PresetRoutes = ReturnType<typeof presetRoutes>;
