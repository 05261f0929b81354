import {
  type Client,
  type ControllerExplanation,
  declareKind,
  type ExplainedObject,
  type Explanation,
  ForbiddenError,
  keyOf,
  type Kind,
  type KubeObject,
  NotFoundError,
  type ObjectName,
  type Overview,
} from '@evenkeel/runtime';
import {
  type Connection,
  isAllowed,
  KubeClient,
  type MaySee,
  nameOf,
  namespaceOf,
  overviewOf,
  resourceName,
  restrict,
  restrictText,
} from '@evenkeel/runtime/internal';
import { kindsNamed } from './kind-names';
import {
  type Answer,
  type Claim,
  type KindNames,
  listedAs,
  MAX_CLAIMS,
  MAX_LISTED,
  proofOfGet,
  type Question,
} from './protocol';
import type { Replica } from './replicas';

const MAX_ATTEMPTS = 3;

/** Where a caller's questions go. */
export interface Sources {
  readonly operator: string;
  readonly local: readonly Replica[];
  pods(client: Client): Promise<Replica[]>;
}

interface Listed {
  readonly kind: Kind;
  readonly name: ObjectName;
  readonly uid: string;
}

function claimOn({ audience }: Replica, { group, version, kind }: Kind, object: KubeObject): Claim {
  const { name, namespace, resourceVersion } = object.metadata;
  return { group, version, kind, name, namespace, resourceVersion, proof: proofOfGet(audience, object) };
}

const isHolder = ({ name }: Replica, { now }: ControllerExplanation): boolean =>
  now.lease?.holder?.startsWith(`${name}_`) === true;

/** The holder's word counts. After that, one that says why nobody is at work. */
function weightOf({ now }: ControllerExplanation): number {
  return now.lease ? Number(now.state !== 'standing by') : 2;
}

/** One run of the command: what it reads as the caller, and which replicas it asks. */
export class Inquiry {
  /** The replicas that could not be asked, where the answer may lack something for it. */
  readonly warnings: unknown[] = [];
  private readonly client: Client;

  constructor(
    private readonly connection: Connection,
    private readonly sources: Sources,
  ) {
    this.client = new KubeClient(connection, sources.operator);
  }

  async explain(kindName: string, name: Required<ObjectName>): Promise<Explanation> {
    const { operator } = this.sources;
    const kinds = await kindsNamed(this.connection, kindName);
    let failure: unknown;
    // Two groups may have a kind of one name, and the caller means the operator's.
    for (const kind of kinds) {
      try {
        const explanation = await this.explainAs(kind, kind.scope === 'Cluster' ? { name: name.name } : name);
        if (explanation)
          return restrict(explanation, await this.rightsFor((maySee) => restrict(explanation, maySee)));
      } catch (error) {
        failure ??= error;
      }
    }
    if (failure instanceof Error) throw failure;
    throw new Error(
      kinds.length > 0
        ? `${operator} has no controller for ${kinds.map(resourceName).join(' or ')}`
        : `the server has no kind "${kindName}"; \`${operator} explain\` with no object names the CRDs that are missing`,
    );
  }

  /** Of one namespace, or of all. A caller who may not list in all gets that of `fallback`. */
  async overview(namespace: string | undefined, fallback: string): Promise<Overview> {
    const { local } = this.sources;
    const replicas = [...local, ...(await this.podsBeside(local))];
    const listings = new Map<string, Promise<Listed[]>>();
    const list = (kind: KindNames): Promise<Listed[]> => {
      const listing = listings.get(resourceName(kind)) ?? this.list(declareKind(kind), namespace, fallback);
      listings.set(resourceName(kind), listing);
      return listing;
    };
    const answers: Answer[] = [];
    for (const replica of replicas) {
      try {
        answers.push(await this.survey(replica, list));
      } catch (error) {
        this.warnings.push(error);
      }
    }
    if (answers.length === 0) throw this.warnings[0];

    const stopped = new Map(
      answers.flatMap(({ notStarted = [] }) => notStarted).map((one) => [one.controller, one]),
    );
    const build = (maySee: MaySee): Overview =>
      overviewOf(
        [...stopped.values()].map(({ controller, reasons }) => ({
          controller,
          reasons: reasons.map((reason) => restrictText(reason, maySee)),
        })),
        answers.flatMap(({ explanations = [] }) => explanations).map((one) => restrict(one, maySee)),
      );
    return build(await this.rightsFor(build));
  }

  /** The replica picks among what the caller can list, and explains those that the caller can get. */
  private async survey(replica: Replica, list: (kind: KindNames) => Promise<Listed[]>): Promise<Answer> {
    const { kinds = [], notStarted } = await this.ask(replica, {});
    const all = (await Promise.all(kinds.map(list))).flat();
    if (all.length > MAX_LISTED)
      throw new RangeError(`there are over ${MAX_LISTED} objects; give --namespace`);
    const listed = new Map(all.map((one) => [listedAs(replica.audience, one.uid), one]));
    const { noteworthy = [] } = await replica.ask({ listed: [...listed.keys()] });
    const picked = noteworthy.slice(0, MAX_CLAIMS).flatMap((id) => listed.get(id) ?? []);
    const claims = await Promise.all(
      picked.map(async ({ kind, name }) => {
        const object = await this.client.get(kind, name).catch((error: unknown) => {
          if (!(error instanceof ForbiddenError)) throw error;
          this.warnings.push(`you may not get ${resourceName(kind)} "${keyOf(name)}", so it is left out`);
          return undefined;
        });
        return object ? [claimOn(replica, kind, object)] : [];
      }),
    );
    return { ...(await this.ask(replica, { objects: claims.flat() })), notStarted };
  }

  /** Follows the Leases from one replica to the next, until each controller has been heard where it works. */
  private async explainAs(kind: Kind, name: ObjectName): Promise<Explanation | undefined> {
    let object = await this.get(kind, name);
    const { local } = this.sources;
    const unasked = [...local, ...(await this.podsBeside(local))];
    const best = new Map<string, ControllerExplanation>();
    const heard = new Set<string>();
    const failures = new Map<Replica, unknown>();
    const elsewhere = (): ControllerExplanation[] => [...best.values()].filter(({ now }) => now.lease);
    const pick = (): Replica | undefined =>
      unasked.find((one) => elsewhere().some((account) => isHolder(one, account))) ??
      unasked.find(({ release }) => elsewhere().length > 0 || !heard.has(release));

    let subject: ExplainedObject | undefined;
    for (let replica = pick(); replica; replica = pick()) {
      unasked.splice(unasked.indexOf(replica), 1);
      try {
        let answer = await this.ask(replica, { objects: [claimOn(replica, kind, object)] });
        for (let attempt = 1; answer.refusal === 'unproven'; attempt++) {
          if (attempt === MAX_ATTEMPTS)
            throw new Error(
              `${replica.name} cannot read the object: it does not watch its namespace, or lacks the permission to get ${resourceName(kind)}`,
            );
          object = await this.get(kind, name);
          answer = await this.ask(replica, { objects: [claimOn(replica, kind, object)] });
        }
        heard.add(replica.release);
        const [explanation] = answer.explanations ?? [];
        subject ??= explanation?.object;
        for (const account of explanation?.controllers ?? []) {
          const known = best.get(account.controller);
          if (!known || weightOf(account) > weightOf(known))
            best.set(account.controller, { ...account, replica: replica.name });
        }
      } catch (error) {
        failures.set(replica, error);
      }
    }

    const silent = [...failures].filter(
      ([one]) => best.size === 0 || elsewhere().some((account) => isHolder(one, account)),
    );
    const controllers = [...best.values()];
    if (controllers.some(({ now }) => now.state !== 'standing by' || !now.lease) && subject) {
      this.warnings.push(...silent.map(([, error]) => error));
      return { object: subject, controllers };
    }
    if (silent[0]) throw silent[0][1];
    const lease = controllers[0]?.now.lease;
    if (!lease) return undefined;
    throw new Error(
      lease.holder
        ? `the Lease ${lease.name} is held by ${lease.holder}, which is no running pod of ${this.sources.operator}`
        : `no leader: no replica holds the Lease ${lease.name}; their logs say why`,
    );
  }

  private async get(kind: Kind, name: ObjectName): Promise<KubeObject> {
    const where = name.namespace ? ` in the namespace ${name.namespace}` : '';
    const object = await this.client.get(kind, name).catch((error: unknown) => {
      if (!(error instanceof ForbiddenError)) throw error;
      throw new Error(`forbidden: you need to get ${resourceName(kind)} "${name.name}"${where}`);
    });
    if (object) return object;
    throw new Error(`there is no ${kind.kind} "${name.name}"${where}`);
  }

  /** An operator on this machine needs no pods. */
  private podsBeside(local: readonly Replica[]): Promise<Replica[]> {
    return this.sources.pods(this.client).catch((error: unknown) => {
      if (local.length > 0) return [];
      throw error;
    });
  }

  /** A token is asked for only when it would show more. */
  private async ask(replica: Replica, question: Question): Promise<Answer> {
    const answer = await replica.ask(question);
    const hasMore = answer.refusal === 'unproven' || JSON.stringify(answer).includes('"hidden":true');
    const token = hasMore ? await replica.token?.() : undefined;
    return token ? replica.ask({ ...question, token }) : answer;
  }

  private async list(kind: Kind, namespace: string | undefined, fallback?: string): Promise<Listed[]> {
    if (namespace && kind.scope === 'Cluster') return [];
    try {
      const project = (object: KubeObject): Listed => ({
        kind,
        name: nameOf(object),
        uid: object.metadata.uid,
      });
      // The published types leave `metadataOnly` out.
      const options = { namespace, metadataOnly: true, project };
      return await this.client.list(kind, options);
    } catch (error) {
      if (error instanceof NotFoundError) return [];
      if (!(error instanceof ForbiddenError)) throw error;
      if (!namespace && fallback && kind.scope === 'Namespaced') {
        this.warnings.push(`you may not list ${resourceName(kind)} in all namespaces; trying ${fallback}`);
        return this.list(kind, fallback);
      }
      this.warnings.push(
        `you may not list ${resourceName(kind)}${namespace ? ` in ${namespace}` : ''}, so they are left out`,
      );
      return [];
    }
  }

  /** Even whoever could act as the operator is shown only what they may get themselves. `use` tells what to ask about. */
  private async rightsFor(use: (maySee: MaySee) => unknown): Promise<MaySee> {
    const idOf = (object: ExplainedObject): string => `${object.resource} ${keyOf({ name: '', ...object })}`;
    const wanted = new Map<string, ExplainedObject>();
    use((object) => wanted.set(idOf(object), object).size > 0);
    const allowed = new Set<string>();
    for (const [id, object] of wanted) {
      const [resource = '', ...group] = object.resource.split('.');
      const { name } = object;
      const permission = {
        verb: name ? 'get' : 'list',
        group: group.join('.'),
        resource,
        name,
        namespace: namespaceOf(object),
      };
      if (await isAllowed(this.connection.api, permission, new AbortController().signal)) allowed.add(id);
    }
    return (object) => allowed.has(idOf(object));
  }
}
