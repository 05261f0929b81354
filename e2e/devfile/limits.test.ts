import { join } from 'node:path';
import { spawnNode } from '../support/processes';

it('refuses workspaces that are small but costly to read, in a heap of 128 MiB', async () => {
  const child = spawnNode(['--max-old-space-size=128', join(__dirname, 'costly-workspaces.js')]);
  expect({ ...(await child.exited), stderr: child.stderr() }).toEqual({ code: 0, signal: null, stderr: '' });

  const says = (text) => expect.stringContaining(text);
  const tooLarge = says('inlined objects together are larger than the limit of 512 KiB');
  expect(JSON.parse(child.stdout())).toMatchObject({
    'variables into a list': { controller: says('limit of 100000 tokens') },
    'variables into brackets': { controller: says('limit of 64 levels') },
    'variables into many objects': { controller: tooLarge },
    'variables into a container': { controller: says('variables expand to more than the limit of 2 MiB') },
    'aliases in many objects': { admission: tooLarge, controller: tooLarge },
    'nested composites': { admission: says('invalid: \na should either map to an exec command') },
    'deep attributes': { controller: says('limit of 64 levels') },
  });
});
