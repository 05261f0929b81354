const MODULUS = 2 ** 31 - 1;

/** A Lehmer generator: the same jitter in every run. */
export function seededRandom(): () => number {
  let state = 123_456_789;
  return () => (state = (state * 48_271) % MODULUS) / MODULUS;
}
