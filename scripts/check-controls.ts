// Measures the reader of controls on labels that it did not learn from: npx tsx scripts/check-controls.ts [LOCALES]
// LOCALES is the folder that `gitea embedded extract 'options/locale/*'` fills.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import gitea from "../src/core/language/controls/testing/gitea-labels.json" with { type: "json" };
import { type Labels, measure, WRITTEN } from "../src/core/language/controls/testing/measure.ts";

const LOCALES = "en-US de-DE es-ES fr-FR it-IT nl-NL pl-PL pt-BR ru-RU tr-TR zh-CN zh-TW ja-JP ko-KR id-ID".split(" ");

function textsOf(folder: string, locale: string): Map<string, string> {
  const texts = new Map<string, string>();
  let section = "";
  for (const line of readFileSync(join(folder, `locale_${locale}.ini`), "utf8").split("\n")) {
    const [, key, text = ""] = /^([^=]+?)\s*=\s*(.*)/.exec(line) ?? [];
    if (line.startsWith("[")) section = line;
    else if (key) texts.set(section + key, text);
  }
  return texts;
}

function translated(folder: string): Labels[] {
  const english = [...textsOf(folder, "en-US")];
  return LOCALES.map((locale) => {
    const texts = textsOf(folder, locale);
    const translate = (label: string) => texts.get(english.find(([, text]) => text === label)?.[0] ?? "") ?? [];
    return { risky: gitea.risky.flatMap(translate), safe: gitea.safe.flatMap(translate) };
  });
}

const [folder] = process.argv.slice(2);
for (const [name, sets] of Object.entries({ Written: WRITTEN, ...(folder && { Gitea: translated(folder) }) })) {
  for (const onlyNew of [false, true]) {
    const { risky, safe } = measure(sets, onlyNew);
    const title = `${name}, ${onlyNew ? "without those that are examples too" : "all"}`;
    console.log(`${title}: ${risky.staged} of ${risky.all} high-risk, ${safe.staged} of ${safe.all} safe`);
  }
}
