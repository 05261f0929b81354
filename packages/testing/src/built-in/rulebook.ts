import type { RulesOf } from '../rules/inspect';
import { AUTOSCALING } from './autoscaling';
import { CLUSTER } from './cluster';
import { COMMON } from './common';
import { CONTAINERS } from './containers';
import { DATA } from './data';
import { DEFINITIONS } from './definitions';
import { JOBS } from './jobs';
import { NETWORKING } from './networking';
import { PODS } from './pods';
import { POLICY } from './policy';
import { RBAC } from './rbac';
import { SCHEDULING } from './scheduling';
import { SERVICES } from './service';
import { STORAGE } from './storage';
import { VOLUMES } from './volumes';
import { WEBHOOKS } from './webhooks';
import { WORKLOADS } from './workloads';

// A rule is only ever given a value that was decoded as the type of its name.
const RULES = new Map<string, ReturnType<RulesOf>>(
  [
    ...[COMMON, CONTAINERS, VOLUMES, SCHEDULING, PODS, WORKLOADS, JOBS, SERVICES, NETWORKING],
    ...[STORAGE, DATA, RBAC, AUTOSCALING, POLICY, WEBHOOKS, DEFINITIONS, CLUSTER],
  ].flatMap((book) => Object.entries(book)),
);

export const rulesOf: RulesOf = (typeName) => RULES.get(typeName);
