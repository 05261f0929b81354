import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { OPERATOR_IDENTITY } from '@evenkeel/devworkspace-api/internal';
import { chooseControllers, CONTROLLER_NAMES } from '../controllers/catalog';
import { choiceModel, choices, commonModel } from './model';
import { valuesSchema } from './values-schema';

/** Writes the parts of the chart that come from the code. The build does this, so they are never out of date. */
export function generateChart(folder: string): void {
  const write = (name: string, content: object): void => {
    const path = join(folder, 'generated', `${name}.json`);
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, JSON.stringify(content));
  };
  rmSync(join(folder, 'generated'), { recursive: true, force: true });
  write('common', commonModel());
  const { serviceAccountName } = OPERATOR_IDENTITY;
  write(`accounts/${serviceAccountName}`, commonModel(serviceAccountName));
  for (const names of choices()) write(`controllers/${names.toSorted().join('+')}`, choiceModel(names));
  for (const crd of chooseControllers(CONTROLLER_NAMES).flatMap((entry) => entry.crds()))
    write(`crds/${crd.metadata.name ?? ''}`, crd);
  writeFileSync(join(folder, 'values.schema.json'), valuesSchema());
}
