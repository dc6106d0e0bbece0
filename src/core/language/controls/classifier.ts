const ROUNDS = 5;
/** It falls to nothing, so that the last samples weigh no more than the first. */
const FIRST_RATE = 0.7;
/** A smaller error is not worth the time of an update. */
const NEGLIGIBLE = 0.02;
/** A prime. Stepping by it mixes the classes, and every machine learns the same weights. */
const STRIDE = 7919;

/** How strongly each feature is present. */
export type Features = Map<string, number>;

/** Turns scores into likelihoods, in place. */
export function softmax(scores: Float64Array): Float64Array {
  let total = 0;
  for (let at = 0; at < scores.length; at++) {
    scores[at] = Math.exp(scores[at] as number);
    total += scores[at] as number;
  }
  for (let at = 0; at < scores.length; at++) (scores[at] as number) /= total;
  return scores;
}

/** Multinomial logistic regression. It returns a function that scores each class for a set of features. */
export function learn(
  samples: { features: Features; kind: number }[],
  kinds: number,
): (features: Features) => Float64Array {
  const rows = new Map<string, number>();
  for (const { features } of samples)
    for (const name of features.keys()) if (!rows.has(name)) rows.set(name, rows.size * kinds);
  const weights = new Float64Array(rows.size * kinds);

  function termsOf(features: Features) {
    const terms: { row: number; value: number }[] = [];
    features.forEach((value, name) => {
      const row = rows.get(name);
      if (row !== undefined) terms.push({ row, value });
    });
    return terms;
  }

  function score(terms: ReturnType<typeof termsOf>, scores = new Float64Array(kinds)): Float64Array {
    for (const { row, value } of terms) {
      for (let at = 0; at < kinds; at++) (scores[at] as number) += value * (weights[row + at] as number);
    }
    return scores;
  }

  const lessons = samples.map(({ features, kind }) => ({ kind, terms: termsOf(features) }));
  const likelihoods = new Float64Array(kinds);
  const steps = ROUNDS * lessons.length;
  for (let step = 0; step < steps; step++) {
    const rate = FIRST_RATE * (1 - step / steps);
    const { kind, terms } = lessons[(step * STRIDE) % lessons.length] as (typeof lessons)[number];
    softmax(score(terms, likelihoods.fill(0)));
    for (let at = 0; at < kinds; at++) {
      const error = Number(at === kind) - (likelihoods[at] as number);
      if (Math.abs(error) > NEGLIGIBLE)
        for (const { row, value } of terms) (weights[row + at] as number) += rate * error * value;
    }
  }
  return (features) => score(termsOf(features));
}
