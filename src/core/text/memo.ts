const MOST_CHARACTERS = 16_000_000;

/**
 * Remembers a pure function of a text. Runs repeat their screens and results, so most texts are analysed once.
 * `weight` is how many times its text's size a result takes.
 */
export function memoize<T extends object>(compute: (text: string) => T, weight = 1): (text: string) => T {
  const known = new Map<string, T>();
  let characters = 0;
  return (text) => {
    let result = known.get(text);
    if (result) return result;
    if (characters > MOST_CHARACTERS) {
      known.clear();
      characters = 0;
    }
    result = compute(text);
    known.set(text, result);
    characters += text.length * weight + 64;
    return result;
  };
}
