/* eslint-disable @typescript-eslint/no-require-imports, @typescript-eslint/no-unsafe-return -- Their callers are synchronous, and by default jest has no `import()`. */
// Apart from `lazy.ts`, since it is exported, and users lack the types of some of those.
import type * as re2js from 're2js';
import { once } from './once';

export const loadRe2 = once<typeof re2js>(() => require('re2js'));
