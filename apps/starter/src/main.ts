import { operator } from './operator';

void operator.main();
