import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { CampaignFile } from "../campaign/file.ts";
import { jsonSchemas } from "./json-schemas.ts";

test("schemas/ is current; `npm run schemas` writes it", () => {
  const folder = new URL("../../schemas/", import.meta.url);
  const stored = new Map(readdirSync(folder).map((name) => [name, readFileSync(new URL(name, folder), "utf8")]));
  expect(stored).toEqual(jsonSchemas({ campaign: CampaignFile }));
});
