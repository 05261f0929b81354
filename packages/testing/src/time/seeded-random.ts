const MODULUS = 2 ** 31 - 1;

/** A Lehmer generator: the same numbers in every run. The seed is a small whole number above zero. */
export function seededRandom(seed = 1): () => number {
  let state = (123_456_789 * seed) % MODULUS;
  return () => (state = (state * 48_271) % MODULUS) / MODULUS;
}
