// Completes the Helm chart, from the compiled manager.
import { fileURLToPath } from 'node:url';
import { generateChart } from '../dist/chart/generate.js';

generateChart(fileURLToPath(new URL('../chart', import.meta.url)));
