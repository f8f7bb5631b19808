import { writeNativeJob } from './native.js';

const job = JSON.parse(process.argv[2]);
const { measure } = await import(job.url);

const results = await measure(job, (benchCase, args, answer) => {
  if (job.nativeFolder) writeNativeJob(job.nativeFolder, benchCase, args, answer);
});
// A rival's worker may keep the process alive.
process.stdout.write(JSON.stringify(results), () => process.exit());
