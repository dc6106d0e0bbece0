import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { InputError } from "../../core/errors.ts";

export const DEFAULT_LANGUAGES = ["eng"];

/** The integer models read screens as well as the full ones, at a quarter of the size. */
const MODEL_FOLDER = "4.0.0_best_int";

/** The installed model file of a Tesseract language. Nothing is ever downloaded. */
export function languageFile(code: string): string {
  if (!/^[a-z]{3}(_[a-z]+)*$/.test(code)) {
    throw new InputError(
      `languages: ${JSON.stringify(code)} is not a Tesseract code. Use one such as eng, deu or chi_sim.`,
    );
  }
  const name = `@tesseract.js-data/${code}`;
  try {
    const manifest = createRequire(import.meta.url).resolve(`${name}/package.json`);
    return join(dirname(manifest), MODEL_FOLDER, `${code}.traineddata.gz`);
  } catch {
    throw new InputError(
      `languages: the OCR data for "${code}" is not installed. Run \`npm install ${name}\` beside Sluice.`,
    );
  }
}

/** The languages to read with, each once. Throws an `InputError` for one that is not installed. */
export function checkLanguages(languages: readonly string[] | undefined): string[] {
  const codes = languages?.length ? [...new Set(languages)] : DEFAULT_LANGUAGES;
  for (const code of codes) languageFile(code);
  return codes;
}
