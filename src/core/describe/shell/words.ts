const TOKEN = /"([^"]*)"|'([^']*)'|(\$\(|[;|&\n`()]+|\d?>+&?)|((?:\\.|[^\s;|&`()<>"'])+)/g;
/** A variable that the line itself sets: by a loop, or by an assignment that stands alone. */
const BINDING = /\bfor (\w+) in ([^;\n]{1,200})[;\n]|(?:^|[;&\n] ?)(?:export )?(\w+)=([^\s;&|]{1,200})(?= ?[;&\n])/g;
const MOST_BINDINGS = 4;
const LONGEST_EXPANDED = 4000;

/** One program with its arguments, as the shell would split them. */
export interface Words {
  words: string[];
  /** Its output goes to a file. */
  redirected: boolean;
}

/** The line speaks of a variable only once other than to use it, so nothing gives it a second value. */
const isSetOnce = (name: string, line: string): boolean =>
  line.match(new RegExp(String.raw`(?<![\w$./-]|\$\{)${name}(?![\w./-])`, "g"))?.length === 1;

/** Puts in the values that are certain. Any other use stays as it is written, and so names no file. */
function withVariables(line: string): string {
  // From the last to the first, so that what is put in moves no binding that is still to come.
  return [...line.matchAll(BINDING)].slice(0, MOST_BINDINGS).reduceRight((text, match) => {
    const [whole, item, list, variable, value] = match;
    const name = item ?? variable ?? "";
    if (text.length > LONGEST_EXPANDED || !isSetOnce(name, line)) return text;
    const use = new RegExp(String.raw`("?)\$(?:${name}\b|\{${name}\})\1`, "g");
    const end = match.index + whole.length;
    return text.slice(0, end) + text.slice(end).replace(use, () => list ?? value ?? "");
  }, line);
}

/** Splits a line at its operators. Quotes do not end a word, so `r''m` is `rm`. */
export function wordsOfLine(line: string): Words[] {
  // A substitution runs inside double quotes too.
  const exposed = withVariables(line)
    .replace(/"([^"]*)"/g, (quoted, inner: string) => (/\$\(|`/.test(inner) ? ` ${inner} ` : quoted))
    .replace(/\d?>\s*(?:\/dev\/null|&\d)/g, "");
  const programs: Words[] = [];
  let open: Words = { words: [], redirected: false };
  let endOfWord = -1;
  for (const match of `${exposed};`.matchAll(TOKEN)) {
    const [whole, double, single, operator, bare] = match;
    if (operator === undefined) {
      const start = match.index === endOfWord ? open.words.pop() : "";
      open.words.push(`${start}${double ?? single ?? bare}`);
      endOfWord = match.index + whole.length;
    } else if (operator.includes(">")) open.redirected = true;
    else {
      programs.push(open);
      open = { words: [], redirected: false };
    }
  }
  return programs;
}
