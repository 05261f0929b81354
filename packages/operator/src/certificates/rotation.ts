import type { CertificatePair } from './issue';
import { NO_EXPIRY, type Stage, type StoredCertificates, type UsablePair } from './stored';
import { isTrusted, type Registration, STAGING_MS } from './trust';

const LAST_CALL_MS = 3_600_000;
const SERVING = 'Serving a new webhook certificate';

export interface Situation {
  readonly stored: StoredCertificates;
  /** A pair that something else renews. */
  readonly provided: UsablePair | undefined;
  readonly registrations: readonly Registration[];
  readonly now: number;
  readonly lifetimeMs: number;
}

export type Step = { readonly store: Stage; readonly news: string } | { readonly waitUntil: number };

/** When to stop waiting for a provided certificate's renewal, so that its successor is served before it expires. */
export function lastCall({ issuedAt, expiresAt }: UsablePair): number {
  return expiresAt - Math.min(LAST_CALL_MS, (expiresAt - issuedAt) / 10);
}

function renewalTime(lifetimeMs: number, { expiresAt }: UsablePair): number {
  return expiresAt - lifetimeMs / 3;
}

/** The pair to serve in the end, unless a new one is needed: the provided one, else ours for as long as it is fresh. */
export function pairAtHand({ stored, provided, now, lifetimeMs }: Situation): UsablePair | undefined {
  const isFresh = (pair?: UsablePair): boolean =>
    pair !== undefined && pair.expiresAt !== NO_EXPIRY && now < renewalTime(lifetimeMs, pair);
  return provided ?? [stored.next, stored.current].find(isFresh);
}

/** A new pair is first staged, and served only once its CA is registered, so no request meets one that is not trusted. */
export function nextStep(situation: Situation, wanted: CertificatePair): Step {
  const { stored, provided, registrations, now, lifetimeMs } = situation;
  const { current, next } = stored;
  const isWanted = (pair?: CertificatePair): boolean => pair?.cert === wanted.cert && pair.ca === wanted.ca;

  // Without a usable one, there is nothing to lose by not staging.
  if (!current) return { store: { current: wanted }, news: SERVING };
  if (isWanted(current)) {
    if (next) return { store: { current }, news: 'Dropped the staged webhook certificate' };
    return { waitUntil: provided ? lastCall(provided) : renewalTime(lifetimeMs, current) };
  }
  if (!isWanted(next)) return { store: { current, next: wanted }, news: 'Staged a new webhook certificate' };
  if (!isTrusted(wanted.ca, registrations)) return { waitUntil: current.expiresAt };
  if (!stored.isNextTrusted)
    return {
      store: { current, next, isNextTrusted: true },
      news: 'The CA of the staged certificate is registered',
    };
  const loadedAt = stored.changedAt + Math.min(STAGING_MS, lifetimeMs / 12);
  return now < loadedAt ? { waitUntil: loadedAt } : { store: { current: wanted }, news: SERVING };
}
