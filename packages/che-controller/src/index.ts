export { cheController, type CheControllerOptions } from './che-controller';
