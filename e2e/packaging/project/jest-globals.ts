import { createTestCluster } from '@evenkeel/testing';
import { expect } from '@jest/globals';

expect(createTestCluster()).not.toHaveWritten({ verb: 'delete' });
// @ts-expect-error -- the matchers' arguments are typed
expect(createTestCluster()).not.toHaveWritten({ verb: 'remove' });
