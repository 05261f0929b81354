import type { Static, TObject } from '@sinclair/typebox';
import { type AddCommand, runProcess } from './command-line/program';
import { DefinedOperator } from './definition/defined-operator';
import type { OperatorDefinition, OperatorParts } from './definition/definition';
import { addDevCommand } from './dev/dev-command';
import { addExplainCommand } from './explain/explain-command';
import { addManifestsCommand } from './manifests/manifests-command';
import { addRunCommand } from './run/run-command';
import { addUninstallCommand } from './uninstall/uninstall-command';

/** An operator: a program, and something to give to `createTestCluster`. */
export interface Operator<Options = unknown> {
  readonly name: string;
  /** Runs the command line, and sets the exit code. Its commands are `run`, `dev`, `explain`, `manifests` and `uninstall`. */
  main(args?: readonly string[]): Promise<void>;
  /** The same operator, with other defaults for these options. */
  with(options: Partial<Options>): Operator<Options>;
  /** Its controllers, webhooks and CRDs under its default options. */
  parts(): OperatorParts;
}

class OperatorProgram<Schema extends TObject>
  extends DefinedOperator<Schema>
  implements Operator<Static<Schema>>
{
  main(args?: readonly string[]): Promise<void> {
    const commands: AddCommand<Schema>[] = [
      addRunCommand,
      addDevCommand,
      addExplainCommand,
      addManifestsCommand,
      addUninstallCommand,
    ];
    return runProcess(this, commands, args);
  }

  with(options: Partial<Static<Schema>>): Operator<Static<Schema>> {
    return new OperatorProgram(this.withDefaults(options).definition);
  }

  parts(): OperatorParts {
    return this.partsOf(this.settings({}, {}, undefined, 'test'));
  }
}

/** Defines an operator. It starts nothing until `main` is called. */
export function defineOperator<Schema extends TObject = TObject>(
  definition: OperatorDefinition<Schema>,
): Operator<Static<Schema>> {
  return new OperatorProgram(definition);
}

/** For a program that has commands of its own. */
export function defined<Schema extends TObject>(operator: Operator<Static<Schema>>): DefinedOperator<Schema> {
  const isOurs = (value: unknown): value is DefinedOperator<Schema> => value instanceof DefinedOperator;
  if (isOurs(operator)) return operator;
  throw new TypeError(`"${operator.name}" is not an operator; make one with defineOperator`);
}
