import type { ResolvedWorkspace } from '@evenkeel/devfile';
import { Attribute } from '@evenkeel/devworkspace-api';
import {
  type Actor,
  type Authorship,
  authorshipOf,
  componentRefusal,
  type Part,
  partsOf,
  sccRefusal,
  spellOf,
} from '@evenkeel/devworkspace-api/internal';
import { type AdmissionUser, type Kind, stringAt } from '@evenkeel/runtime';
import { Failure } from '../status/outcome';
import type { Reconcile } from '../workspace/reconcile';
import { approveCommand, sight, type Sighting } from './sightings';

// The manager acts with its own rights. So whatever a devfile asks beyond an ordinary pod must be
// something that those who wrote it have seen, and could make themselves.

type Check = (author: Actor) => Promise<string | undefined>;

/** Who answers for something, and which imports could have changed it. Undefined stands for all. */
interface Subject {
  readonly parts?: readonly Part[];
  readonly imports?: readonly string[];
}

/** The checks of one reconcile. Each method gives a reason to refuse. */
export class Review {
  private readonly authorship: Authorship | undefined;
  private readonly parts: readonly Part[];

  /** Without a devfile it is for a repair, which uses nothing from imports. */
  constructor(
    private readonly reconcile: Reconcile,
    private readonly devfile?: ResolvedWorkspace,
    private readonly sighting?: Sighting,
  ) {
    this.authorship = authorshipOf(reconcile.workspace, reconcile.registration);
    this.parts = partsOf(reconcile.workspace.spec);
  }

  /** Fails a restricted workspace whose sources someone has changed. */
  static async ofStart(reconcile: Reconcile, devfile: ResolvedWorkspace): Promise<Review> {
    const sighting = await sight(reconcile, devfile);
    const review = new Review(reconcile, devfile, sighting);
    const intrusion = sighting.changed.find(({ importName }) => importName === undefined);
    if (!intrusion) return review;
    const cause = `${intrusion.description} has changed since the creator of this restricted workspace saw it`;
    throw new Failure(cause + review.wayOut('The creator'), 'BadRequest');
  }

  get isRepair(): boolean {
    return this.devfile === undefined;
  }

  /** Whether the devfile is an administrator's default template, with nothing imported into it. */
  get isAdministrators(): boolean {
    const { usesDefaultTemplate, external } = this.reconcile;
    return (
      usesDefaultTemplate &&
      this.devfile?.origins.imports.length === 0 &&
      (external.isTrusted === true || !external.object?.config?.workspace?.defaultTemplate)
    );
  }

  /** Whether anyone answers for that component, or else for the whole devfile. */
  hasAuthor(component?: string): boolean {
    return this.authorsOf(component === undefined ? {} : this.subjectOf(component)).areAllKnown;
  }

  /** An account that has the SCC already was given it after a review, perhaps by the DevWorkspace Operator. */
  async ofScc(scc: string, isGranted: boolean): Promise<string | undefined> {
    if (!/^[a-z0-9][-a-z0-9.]*$/.test(scc)) return `${JSON.stringify(scc)} is not the name of an SCC`;
    const isOwn = stringAt(this.reconcile.workspace.spec?.template?.attributes, Attribute.scc) === scc;
    if (isGranted && (this.isRepair || !this.authorship?.isComplete)) return undefined;
    return this.refusal(`the SCC ${scc}`, isOwn ? { imports: [] } : {}, (it) => sccRefusal(it, scc));
  }

  ofComponent(component: string, kind: Kind): Promise<string | undefined> {
    const check: Check = (author) => componentRefusal(author, component, kind);
    return this.refusal('a Kubernetes component', this.subjectOf(component), check);
  }

  /** For what all its authors answer for, such as its pod: any of them can have changed what runs there. */
  ofDevfile(what: string, check: Check): Promise<string | undefined> {
    return this.refusal(what, {}, check);
  }

  /**
   * For the rights of its account. One that has them from before admission keeps them while admission is there
   * to record whoever edits or starts the workspace.
   */
  async ofAccount(isGranted: boolean, check: Check): Promise<string | undefined> {
    if (this.reconcile.setup.trustsAuthors) return undefined;
    const isKept = isGranted && spellOf(this.reconcile.registration) !== undefined;
    if (!isKept && !this.authorship?.isComplete) return this.lackOfAuthor('an account with the default role');
    return this.firstRefusal(this.authorsOf({}).users, check);
  }

  private lackOfAuthor(what: string): string {
    return spellOf(this.reconcile.registration)
      ? `${what} needs a known author, and admission has none on record${this.wayOut()}`
      : `${what} needs the admission server, which records whose rights to check, or a manager with --trust-workspace-authors`;
  }

  private async firstRefusal(users: readonly AdmissionUser[], check: Check): Promise<string | undefined> {
    const { client, namespace } = this.reconcile;
    for (const user of users) {
      const refusal = await check({ client, user, namespace });
      if (refusal) return refusal + this.wayOut();
    }
    return undefined;
  }

  private subjectOf(component: string): Subject {
    const written = this.parts.filter(({ type, name }) => type === 'manifest' && name === component);
    const isVaried =
      this.devfile?.origins.varied.includes(component) ??
      written.some(({ value }) => stringAt(value, 'inlined')?.includes('{{'));
    if (isVaried) return {};
    // Not by its attribute, which its author could have written.
    const isOwn = written.some(({ key }) => key === `components/${component}`);
    const { attributes } = this.devfile?.template.components?.find(({ name }) => name === component) ?? {};
    const source = stringAt(attributes, Attribute.importedBy);
    const imports = this.parts.filter(({ type, name }) => type === 'import' && name === source);
    // A default template takes the place of a devfile without components, so only an import's own part is certain.
    if (!isOwn && (imports.length === 0 || this.reconcile.usesDefaultTemplate)) return {};
    return isOwn
      ? { parts: written, imports: [] }
      : { parts: [...written, ...imports], imports: [source ?? ''] };
  }

  private authorsOf({ parts }: Subject): { users: readonly AdmissionUser[]; areAllKnown: boolean } {
    const { authors = [], isComplete = false } = this.authorship ?? {};
    const found = parts?.map(({ key }) => authors.find((author) => author.parts.includes(key)));
    return {
      users: found ? [...new Set(found.filter((author) => author !== undefined))] : authors,
      areAllKnown:
        this.reconcile.setup.trustsAuthors ||
        this.isAdministrators ||
        (found ? found.every(Boolean) : isComplete),
    };
  }

  private async refusal(what: string, subject: Subject, check: Check): Promise<string | undefined> {
    const { users, areAllKnown } = this.authorsOf(subject);
    if (!areAllKnown) return this.lackOfAuthor(what);
    const changed = this.sighting?.changed.find(
      ({ importName = '' }) => subject.imports?.includes(importName) ?? true,
    );
    const change =
      changed &&
      `${what} depends on ${changed.description}, which has changed since it was named or approved`;
    return (await this.firstRefusal(users, check)) ?? (change && change + this.wayOut());
  }

  private wayOut(who = 'Someone who has the right'): string {
    if (!this.sighting) return '. Stop the workspace and start it again to learn how to approve it';
    const command = approveCommand(this.reconcile, this.sighting.approval);
    return `. ${who} can check the devfile and what it refers to, run ${command}, and start the workspace`;
  }
}
