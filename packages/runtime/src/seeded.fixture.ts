/** Settings for fast-check. A failure prints its seed; `SEED` tries others. */
export const seeded = (numRuns = 200) => ({ seed: Number(process.env.SEED ?? 20_261_225), numRuns });
