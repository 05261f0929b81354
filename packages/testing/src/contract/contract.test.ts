import { describeContract } from './suite.fixture';
import { fakeSubject } from './world.fixture';

describeContract(fakeSubject);
