import { fold } from "../../core/objects/representations.ts";

const AMOUNT = /^(?:[-+(\p{Sc}]|[A-Z]{3} ){0,2} ?(\d[\d.,'’\s]*?)(?:[.,](\d{1,2}))?\s?(?:[)\p{Sc}]|[A-Z]{3})?$/u;
/** With fewer digits, a sum without its cents is just another small number. */
const TELLING_DIGITS = 4;

/** The other digits in which a sum is written. Separators hide nothing, so only its decimals can differ. */
export function spellingsOfNumber(value: string): string[] {
  const [, whole, cents] = AMOUNT.exec(value) ?? [];
  if (whole === undefined) return [];
  const units = whole.replace(/\D/g, "");
  const decimals = cents === undefined ? [] : [cents.padEnd(2, "0"), cents.replace(/0$/, "")].filter(Number);
  const rounded = String(BigInt(units) + (Number(`0.${cents ?? 0}`) < 0.5 ? 0n : 1n));
  const wholes = decimals.length === 0 ? [units] : units.length >= TELLING_DIGITS ? [units, rounded] : [];
  return [...wholes, ...decimals.map((digits) => `${units}.${digits}`)];
}

const LANGUAGES = ["en-US", "en-GB", "de", "fr", "es", "it", "pt", "nl"];
const MONTHS = new Map(
  LANGUAGES.flatMap((language) =>
    (["long", "short"] as const).flatMap((month) => {
      const { format } = new Intl.DateTimeFormat(language, { month, timeZone: "UTC" });
      return Array.from({ length: 12 }, (_, index) => [fold(format(Date.UTC(2000, index))), index + 1] as const);
    }),
  ),
);

const PART = String.raw`(\d{1,4})(?:st|nd|rd|th|er|º)?(?!\d)|(\p{L}{3,10})(?!\p{L})`;
const BETWEEN = String.raw`(?:[\s,./'’\p{Pd}年月]{1,3}(?:(?:of|de|the) )?|(?<=\d)(?=\p{L})|(?<=\p{L})(?=\d))`;
/** Two or three parts that may be a date. It looks ahead, so that a word before a date hides none of it. */
const DATE = new RegExp(
  String.raw`(?<![\p{Script=Latin}\d])(?=((?:${PART})${BETWEEN}(?:${PART}))(${BETWEEN}(\d{1,4})(?:st|nd|rd|th)?(?!\d))?)`,
  "giu",
);
const COMPACT_DATE = /(?<!\d)((?:19|20)\d\d)(\d\d)(\d\d)(?!\d)/g;
const LONGEST_DATE = 30;

/** A date as it stands in a text, and each day that it can mean: "3/4/21" means several. */
interface Written {
  text: string;
  days: string[];
}

function dayOf(year: string, month: string | number, day: string): string[] {
  const isDay = Number(month) >= 1 && Number(month) <= 12 && Number(day) >= 1 && Number(day) <= 31;
  return isDay && year.length % 2 === 0 ? [`${year}-${Number(month)}-${Number(day)}`] : [];
}

function datesIn(text: string): Written[] {
  const compact = [...text.matchAll(COMPACT_DATE)].map(([whole, year = "", month = "", day = ""]) => ({
    text: whole,
    days: dayOf(year, month, day),
  }));
  const spaced = [...text.matchAll(DATE)].flatMap(
    ([, pair = "", first, firstWord, second, secondWord, rest, third]) => {
      const month = MONTHS.get(fold(firstWord ?? secondWord ?? ""));
      const number = first ?? second;
      if (month && number) {
        const withYear = third ? [...dayOf(third, month, number), ...dayOf(number, month, third)] : [];
        return [
          { text: pair + (rest ?? ""), days: withYear },
          { text: pair, days: dayOf("", month, number) },
        ];
      }
      if (!first || !second || !third) return [];
      const days = [...dayOf(first, second, third), ...dayOf(third, first, second), ...dayOf(third, second, first)];
      return [{ text: pair + rest, days }];
    },
  );
  return [...compact, ...spaced].filter(({ days }) => days.length > 0);
}

/** Returns a search for the ways in which these texts write a value that is a date, with or without its year. */
export function dateSpellingsIn(texts: string[]): (value: string) => string[] {
  const byDay = new Map<string, Set<string>>();
  for (const { text, days } of texts.flatMap(datesIn)) {
    for (const day of days) byDay.set(day, (byDay.get(day) ?? new Set<string>()).add(text));
  }
  return (value) => {
    const date = byDay.size ? value.replace(/[T ]\d\d:\d\d.*|日$/, "") : "";
    const days = date.length > LONGEST_DATE ? [] : (datesIn(date).find(({ text }) => text === date)?.days ?? []);
    const shortened = days.flatMap((day) => [day, day.replace(/^\d\d(?=\d\d-)/, ""), day.replace(/^\d+/, "")]);
    return shortened.flatMap((day) => [...(byDay.get(day) ?? [])]);
  };
}
