import { mkdirSync, writeFileSync } from "node:fs";
import { CampaignFile } from "../src/campaign/file.ts";
import { jsonSchemas } from "../src/formats/json-schemas.ts";

const folder = new URL("../schemas/", import.meta.url);
mkdirSync(folder, { recursive: true });
for (const [name, text] of jsonSchemas({ campaign: CampaignFile })) writeFileSync(new URL(name, folder), text);
