import { report } from '../page/report.mjs';
import { useEverything } from './everything.js';

report(useEverything());
