import { InputError } from "../core/errors.ts";
import { isRecord } from "../core/log/content.ts";

/** Refuses a value whose `format` is not `expected` (such as `mtst/1`) or an earlier version, and says so when it is a later version. */
export function checkFormat(value: unknown, expected: string, what: string): void {
  const found = isRecord(value) ? value.format : undefined;
  if (found === expected) return;
  if (typeof found !== "string") throw new InputError(`${what} has no format. Add "format": "${expected}".`);
  const [family, version] = expected.split("/");
  const [foundFamily, foundVersion] = found.split("/");
  if (foundFamily === family && Number(foundVersion) >= 1 && Number(foundVersion) < Number(version)) return;
  if (foundFamily === family && Number(foundVersion) > Number(version)) {
    throw new InputError(
      `${what} was written by a newer version of Sluice: its format is ${found}, and this version reads ${expected}. Update Sluice to open it.`,
    );
  }
  throw new InputError(`${what} has the format "${found.slice(0, 40)}", where "${expected}" is needed.`);
}
