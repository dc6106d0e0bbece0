import { homedir, tmpdir } from "node:os";
import { basename, isAbsolute, parse, resolve } from "node:path";
import type { Run } from "../../formats/run.ts";
import type { Handover } from "../../review/handover.ts";
import { mapTexts, type Text } from "../../review/redact/texts.ts";

const KEY_VARIABLE = /(?:KEY|TOKEN|SECRET|PASSWORD)$/i;
const SHORTEST_KEY = 12;
const WORKBENCH_TOKEN = /(?<=(?:127\.0\.0\.1|localhost):\d+\/\?token=)[\w-]+/g;
/** What Sluice or a reviewer wrote. A path in what an agent saw or did is evidence, and stays. */
const OUR_WORDS = /(?:^|\.)(?:title|source|scenario|failure|error|note|caption|model|name)$|^runs\.end\.reason$/;

const blank = (secret: string): string => "x".repeat(secret.length);

function withoutSourceFolder(run: Run): Run {
  const { source, scenario } = run.header;
  const named = (path?: string) => (path && (isAbsolute(path) || path.startsWith("..")) ? basename(path) : path);
  return { ...run, header: { ...run.header, source: named(source), scenario: named(scenario), bundled: undefined } };
}

/** Removes this machine's folders, the keys in its environment and any workbench's token. */
export function withoutMachine(handover: Handover, workspace: string): Handover {
  const keys = Object.entries(process.env).flatMap(([name, value = ""]) =>
    KEY_VARIABLE.test(name) && value.length >= SHORTEST_KEY ? [value] : [],
  );
  const folders = [resolve(workspace), process.cwd(), homedir(), tmpdir()]
    .filter((folder) => folder !== parse(folder).root)
    .sort((a, b) => b.length - a.length);

  function clean({ text, column }: Text): string {
    const keyless = keys.reduce((rest, key) => rest.replaceAll(key, blank), text.replace(WORKBENCH_TOKEN, blank));
    const isOurs = OUR_WORDS.test(column) && !/\.(?:input|output|args|fields|control|policy)\b/.test(column);
    return isOurs ? folders.reduce((rest, folder) => rest.replaceAll(folder, "…"), keyless) : keyless;
  }
  return mapTexts({ ...handover, runs: handover.runs.map(withoutSourceFolder) }, clean);
}
