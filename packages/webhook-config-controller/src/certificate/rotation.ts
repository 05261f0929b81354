import type { Setup } from '../setup/options';
import type { CertificatePair } from './issue';
import { isLasting } from './lasting';
import type { Stage, StoredCertificates, UsablePair } from './stored';
import { isTrusted, type Registration, STAGING_MS } from './trust';

const LAST_CALL_MS = 3_600_000;
const SERVING = 'Serving a new webhook certificate';

export interface Situation {
  readonly stored: StoredCertificates;
  /** A pair that something else renews. */
  readonly provided: UsablePair | undefined;
  readonly registrations: readonly Registration[];
  readonly now: number;
}

export type Step = { readonly store: Stage; readonly news: string } | { readonly waitUntil: number };

/** When to stop waiting for a provided certificate's renewal, so that its successor is served before it expires. */
export function lastCall({ issuedAt, expiresAt }: UsablePair): number {
  return expiresAt - Math.min(LAST_CALL_MS, (expiresAt - issuedAt) / 10);
}

function renewalTime({ certificateLifetimeMs }: Setup, { expiresAt }: UsablePair): number {
  return expiresAt - certificateLifetimeMs / 3;
}

/** The pair to serve in the end, unless a new one is needed: the provided one, else ours for as long as it is fresh. */
export function pairAtHand(setup: Setup, { stored, provided, now }: Situation): UsablePair | undefined {
  const isFresh = (pair?: UsablePair): boolean =>
    pair !== undefined && !isLasting(pair) && now < renewalTime(setup, pair);
  return provided ?? [stored.next, stored.current].find(isFresh);
}

/** A new pair is first staged, and served only once its CA is registered, so no request meets one that is not trusted. */
export function nextStep(setup: Setup, situation: Situation, wanted: CertificatePair): Step {
  const { stored, provided, registrations, now } = situation;
  const { current, next } = stored;
  const isWanted = (pair?: CertificatePair): boolean => pair?.cert === wanted.cert && pair.ca === wanted.ca;

  // Without a usable one, there is nothing to lose by not staging.
  if (!current) return { store: { current: wanted }, news: SERVING };
  if (isWanted(current)) {
    if (next) return { store: { current }, news: 'Dropped the staged webhook certificate' };
    return { waitUntil: provided ? lastCall(provided) : renewalTime(setup, current) };
  }
  if (!isWanted(next)) return { store: { current, next: wanted }, news: 'Staged a new webhook certificate' };
  if (setup.endpoint?.ca === undefined && !isTrusted(wanted.ca, registrations))
    return { waitUntil: current.expiresAt };
  if (!stored.isNextTrusted)
    return {
      store: { current, next, isNextTrusted: true },
      news: 'The CA of the staged certificate is registered',
    };
  const loadedAt = stored.changedAt + Math.min(STAGING_MS, setup.certificateLifetimeMs / 12);
  return now < loadedAt ? { waitUntil: loadedAt } : { store: { current: wanted }, news: SERVING };
}
