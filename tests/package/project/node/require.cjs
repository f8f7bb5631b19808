const tensorcut = require('tensorcut');
require('tensorcut/tfjs');

import('../workload.mjs').then(({ workload }) => console.log(JSON.stringify(workload(tensorcut))));
