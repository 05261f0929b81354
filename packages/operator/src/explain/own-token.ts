import { createPublicKey, verify } from 'node:crypto';
import { isRecord, listAt, stringAt, valueAt } from '@evenkeel/runtime';
import { type Api, tryParseJson } from '@evenkeel/runtime/internal';
import { TOKEN_AUDIENCE } from './protocol';

/** Those that Kubernetes signs with. The cluster's key names it, and never the token. */
const ALGORITHM = /^(?:RS|ES)(256|384|512)$/;

function isSignedBy(jwk: unknown, text: string, signature: Buffer): boolean {
  const bits = ALGORITHM.exec(stringAt(jwk, 'alg') ?? '')?.[1];
  if (!bits || !isRecord(jwk)) return false;
  const key = createPublicKey({ key: jwk, format: 'jwk' });
  return verify(`sha${bits}`, Buffer.from(text), { key, dsaEncoding: 'ieee-p1363' }, signature);
}

/**
 * Whether the cluster has issued the token for this very ServiceAccount, and for `explain`. A TokenReview would need
 * a right of its own, where every ServiceAccount may read the cluster's keys and ask who it is.
 */
export async function isOwnToken(api: Api, token: string): Promise<boolean> {
  const [header = '', payload = '', signature = ''] = token.split('.');
  const claims = tryParseJson(Buffer.from(payload, 'base64url').toString());
  const isLive = Number(valueAt(claims, 'exp')) * 1000 > api.env.clock.now();
  if (!isLive || ![valueAt(claims, 'aud')].flat().includes(TOKEN_AUDIENCE)) return false;

  const apiVersion = 'authentication.k8s.io/v1';
  const body = { apiVersion, kind: 'SelfSubjectReview' };
  const [keySet, self] = await Promise.all([
    api.json({ method: 'GET', path: '/openid/v1/jwks', accept: '*/*' }),
    api.json({ method: 'POST', path: `/apis/${apiVersion}/selfsubjectreviews`, body }),
  ]);
  const subject = stringAt(claims, 'sub');
  return (
    subject !== undefined &&
    subject === stringAt(self, 'status', 'userInfo', 'username') &&
    listAt(keySet, 'keys').some((jwk) =>
      isSignedBy(jwk, `${header}.${payload}`, Buffer.from(signature, 'base64url')),
    )
  );
}
