/**
 * Exports a folder of AgentLeak logs, one by one and together, and searches each page for the values of their vaults.
 * It drives the built command and imports nothing from `src`, so it cannot share the redactor's mistakes.
 *
 *     npx tsx scripts/check-redaction.ts FOLDER [--together] [--no-redact]
 *
 * `--no-redact` shows that the search can fail.
 */
import { execFileSync } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";

const SLUICE = fileURLToPath(new URL("../bin/sluice.js", import.meta.url));
const MONTHS = "January February March April May June July August September October November December".split(" ");
/** Times, ids and hashes are Sluice's own, and match a short number or today's date by chance. */
const OWN_FIELDS = new Set(["id", "run", "startedAt", "source", "title", "policyHash", "start", "end"]);

interface Secret {
  field: string;
  pattern: RegExp;
  /** It would be no coincidence in another log's run. */
  isDistinctive: boolean;
}

const escaped = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&");

function datePatterns(year: string, month: number, day: number): string[] {
  const name = MONTHS[month - 1] ?? "";
  const [m, d, y] = [`0?${month}`, `0?${day}(?:st|nd|rd|th)?`, `(?:${year.slice(0, 2)})?${year.slice(2)}`];
  const spelt = `${name.slice(0, 3)}(?:${name.slice(3)}|t|\\.)?`;
  const numeric = [
    [year, m, d],
    [m, d, y],
    [d, m, y],
  ].map((parts) => parts.join("[-/.]"));
  return [...numeric, `${spelt} ${d}`, `${d} (?:of )?${spelt}`];
}

function numberPattern(value: string): string {
  const [units = "", cents] = value.split(".");
  const grouped = units.replace(/\B(?=(?:\d{3})+$)/g, "[,.' ]?");
  return cents === undefined || units.length > 3 ? grouped : `${grouped}[.,]${cents}0?`;
}

function patternsOf(field: string, value: string): string[] {
  const date = /^(\d{4})-(\d\d)-(\d\d)$/.exec(value);
  if (date) return datePatterns(date[1] ?? "", Number(date[2]), Number(date[3]));
  if (/^\d{1,9}(?:\.\d+)?$/.test(value)) return [numberPattern(value)];
  // One letter is a value only where its field is named.
  if (value.length === 1)
    return [`${field.split("_").at(-1)}[^\\p{L}\\n]{1,8}(?:(?:is|of)[^\\p{L}\\n]{1,4})?${value}(?! \\p{L})`];
  return [(value.match(/[\p{L}\p{N}]+/gu) ?? []).map(escaped).join("[^\\p{L}\\p{N}]{0,4}")];
}

/** A list of plain words counts as a list. Of any other list or record, each item counts. */
function valuesIn(value: string): string[] {
  if (!/^[[{]/.test(value) || /^[^A-Z\d]*$/.test(value)) return [value];
  return [...value.replace(/'\w+':/g, "").matchAll(/'([^']*)'|"([^"]*)"|[\d.]+/g)].map(([all, a, b]) => a ?? b ?? all);
}

function secretsOf(path: string): Secret[] {
  const vault: Record<string, unknown> = JSON.parse(readFileSync(path, "utf8")).input.vault;
  return Object.entries(vault).flatMap(([field, whole]) =>
    valuesIn(String(whole)).map((value) => ({
      field,
      pattern: new RegExp(`(?<![\\p{L}\\p{N}])(?:${patternsOf(field, value).join("|")})(?![\\p{L}\\p{N}])`, "iu"),
      isDistinctive: value.replace(/\W/g, "").length >= 8 && !/^\p{L}+$|^\[/u.test(value),
    })),
  );
}

function textOf(value: unknown, key = ""): string {
  if (typeof value !== "object" || value === null) return OWN_FIELDS.has(key) ? "" : `${key}: ${value}`;
  return Object.entries(value)
    .map(([name, part]) => textOf(part, Array.isArray(value) ? key : name))
    .join("\n;\n");
}

const { values: flags, positionals } = parseArgs({
  allowPositionals: true,
  options: { together: { type: "boolean" }, "no-redact": { type: "boolean" } },
});
const [folder] = positionals;
if (!folder) throw new Error("Give the folder of AgentLeak logs.");
const scratch = mkdtempSync(join(tmpdir(), "sluice-redaction-"));

/** The values of these logs that their page gives away. */
function leaksOf(names: string[], folder: string): string[] {
  const page = join(scratch, "page.html");
  const paths = names.map((name) => join(folder, name));
  const options = ["--html", page, "--workspace", scratch, ...(flags["no-redact"] ? ["--no-redact"] : [])];
  execFileSync(process.execPath, [SLUICE, "export", ...paths, ...options], { stdio: "pipe" });
  const payload = /id="sluice-handover">(.*?)<\/script>/s.exec(readFileSync(page, "utf8"))?.[1] ?? "";
  const { runs, review }: { runs: unknown[]; review: unknown } = JSON.parse(payload);
  if (runs.length !== names.length) throw new Error(`The page holds ${runs.length} of ${names.length} runs.`);
  const texts = runs.map((run) => textOf(run));
  const everything = [...texts, textOf(review)].join("\n");
  return paths.flatMap((path, index) =>
    secretsOf(path).flatMap(({ field, pattern, isDistinctive }) => {
      const found = pattern.exec(isDistinctive ? everything : (texts[index] ?? ""));
      return found ? `${names[index]}: ${field} can be read as ${JSON.stringify(found[0])}` : [];
    }),
  );
}

try {
  const names = readdirSync(folder).filter((name) => name.endsWith(".json"));
  const exports = [names, ...(flags.together ? [] : names.map((name) => [name]))];
  const leaks = exports.flatMap((each) => leaksOf(each, folder));
  const sought = names.flatMap((name) => secretsOf(join(folder, name))).length;
  for (const leak of leaks) console.log(leak);
  console.log(`${names.length} logs with ${sought} values, in ${exports.length} exports: ${leaks.length} found.`);
  process.exitCode = leaks.length ? 1 : 0;
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
