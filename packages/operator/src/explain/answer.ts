import { timingSafeEqual } from 'node:crypto';
import {
  ApiError,
  type ControllerExplanation,
  type Explanation,
  ForbiddenError,
  isRecord,
  type Kind,
  type KubeObject,
  listAt,
  stringAt,
} from '@evenkeel/runtime';
import {
  type Api,
  type Explainer,
  formatFieldSelector,
  isKubeObject,
  parseFieldSelector,
  resourcePath,
  restrict,
  restrictText,
  UNWATCHED,
} from '@evenkeel/runtime/internal';
import { isOwnToken } from './own-token';
import { type Answer, type Claim, listedAs, MAX_CLAIMS, proofOfGet, type Question } from './protocol';

/** A replica, and how its callers reach it. */
export interface Respondent {
  readonly explainer: Explainer;
  readonly api: Api;
  readonly audience: string;
  /** The caller runs as the same user of this machine, and so could read the replica's own credentials. */
  readonly isOwner: boolean;
}

function proves({ proof }: Claim, audience: string, object: unknown): boolean {
  if (!isKubeObject(object)) return false;
  const [given, right] = [Buffer.from(proof), Buffer.from(proofOfGet(audience, object))];
  return given.length === right.length && timingSafeEqual(given, right);
}

/** The object as it is now, if the claim holds. */
async function provenObject(
  { api, audience }: Respondent,
  kind: Kind,
  claim: Claim,
): Promise<KubeObject | undefined> {
  const { name, namespace, version, resourceVersion } = claim;
  const asRead = { ...kind, version };
  const live = await api.json({ method: 'GET', path: resourcePath(asRead, { name, namespace }) });
  if (!isKubeObject(live)) return undefined;
  if (proves(claim, audience, live)) return live;
  // An object in a fight never holds still. The server keeps its past for some minutes.
  const fieldSelector = formatFieldSelector(parseFieldSelector({ 'metadata.name': name }));
  const query = { fieldSelector, resourceVersion, resourceVersionMatch: 'Exact' };
  const past = await api
    .json({ method: 'GET', path: resourcePath(asRead, { namespace }), query })
    .catch(() => undefined);
  const then = { ...listAt(past, 'items').find(isRecord), apiVersion: live.apiVersion, kind: live.kind };
  const isSame = stringAt(then, 'metadata', 'uid') === live.metadata.uid;
  return isSame && proves(claim, audience, then) ? live : undefined;
}

/** For an object that the replica has no right to get: why it is not at work there. */
function withoutObject({ object, controllers }: Explanation): Explanation {
  const bare = ({ controller, at, now }: ControllerExplanation): ControllerExplanation => {
    const isUnwatched = now.reasons?.some(({ text }) => text === UNWATCHED) === true;
    const reasons = [{ text: `permission to get ${object.resource}` }];
    return {
      ...{ controller, at, problems: [], waitingFor: { reads: [] }, reconciles: [], recentRuns: 0 },
      now: now.state === 'not started' || isUnwatched ? now : { state: 'not started', reasons },
    };
  };
  return { object, controllers: controllers.map(bare) };
}

/** Undefined if the claim does not hold. */
async function aboutObject(
  respondent: Respondent,
  claim: Claim,
  seesAll: boolean,
): Promise<Explanation[] | undefined> {
  const { explainer } = respondent;
  const kind = explainer.kinds.find((one) => one.group === claim.group && one.kind === claim.kind);
  if (!kind) return [];
  const name = { name: claim.name, namespace: claim.namespace };
  try {
    const live = await provenObject(respondent, kind, claim);
    return live && [explainer.explain(kind, name, live)];
  } catch (error) {
    // The claim cannot be checked, so any other answer would tell everyone which namespaces are served.
    if (error instanceof ForbiddenError)
      return seesAll ? [withoutObject(explainer.explain(kind, name))] : undefined;
    if (error instanceof ApiError && error.code === 404) return undefined;
    throw error;
  }
}

async function aboutObjects(
  respondent: Respondent,
  claims: readonly Claim[],
  seesAll: boolean,
): Promise<Answer> {
  const found = [];
  for (const claim of claims.slice(0, MAX_CLAIMS)) found.push(await aboutObject(respondent, claim, seesAll));
  const explanations = found.flatMap((some = []) => some).map((one) => restrict(one, () => seesAll));
  return { explanations, ...(found.includes(undefined) && { refusal: 'unproven' }) };
}

function aboutAll({ explainer, audience }: Respondent, listed: readonly string[], seesAll: boolean): Answer {
  const known = new Set(listed);
  return {
    kinds: explainer.kinds.map(({ group, version, kind, plural, scope }) => ({
      group,
      version,
      kind,
      plural,
      scope,
    })),
    notStarted: explainer.notStarted().map(({ controller, reasons }) => {
      const texts = reasons.map((reason) => restrictText(reason, () => seesAll));
      // One for all that are hidden, since their number tells too.
      return { controller, reasons: [...new Map(texts.map((one) => [one.text, one])).values()] };
    }),
    noteworthy: explainer
      .noteworthy((uid) => known.has(listedAs(audience, uid)))
      .map(({ uid }) => listedAs(audience, uid)),
  };
}

/** The replica does not know who asks, and gets no credential of theirs. It tells what the question proves a right to. */
export async function answer(
  respondent: Respondent,
  { objects, listed = [], token }: Question,
): Promise<Answer> {
  const { api, isOwner } = respondent;
  const seesAll = isOwner || (token !== undefined && (await isOwnToken(api, token).catch(() => false)));
  return objects ? aboutObjects(respondent, objects, seesAll) : aboutAll(respondent, listed, seesAll);
}
