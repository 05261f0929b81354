import {
  type AdmissionUser,
  isRecord,
  type JsonRecord,
  type Kind,
  SelfSubjectReview,
  SubjectAccessReview,
  TokenReview,
} from '@evenkeel/runtime';
import { isKubeObject, kindId, mergePatch } from '@evenkeel/runtime/internal';

/** Who sends a request, as webhooks see it. */
export type User = Pick<AdmissionUser, 'username'> & Partial<AdmissionUser>;

/** Answers a SubjectAccessReview. */
export type Authorizer = (spec: SubjectAccessReview['spec']) => boolean;

/** The answer to both kinds of self access review. The runtime checks access against declarations instead. */
export const ALL_ALLOWED = {
  status: { allowed: true, resourceRules: [{ apiGroups: ['*'], resources: ['*'], verbs: ['*'] }] },
};

const REVIEW_KINDS = [SelfSubjectReview, SubjectAccessReview, TokenReview].map(kindId);

/** Creating one asks a question, and stores nothing. */
export function isReview(kind: Kind): boolean {
  return REVIEW_KINDS.includes(kindId(kind));
}

export function answerReview(body: unknown, user: User, authorize: Authorizer = () => true): JsonRecord {
  const review = mergePatch(isRecord(body) ? body : {}, { metadata: { name: '' } });
  if (isKubeObject(review) && SubjectAccessReview.is(review))
    return { ...review, status: { allowed: authorize(review.spec) } };
  return {
    ...review,
    status: review.kind === SelfSubjectReview.kind ? { userInfo: user } : { authenticated: false },
  };
}
