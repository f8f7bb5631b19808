// Hands a case's arguments and our answer to native.py, through files.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';
import { arraysIn } from '../data.js';
import { summarize } from '../timing.js';

const ROUNDS = 9;

export function writeNativeJob(folder, { native, tolerance = 0 }, args, answer) {
  let count = 0;
  const saveArrays = (_, value) => {
    if (!ArrayBuffer.isView(value)) return value;
    const file = join(folder, `${count++}.bin`);
    writeFileSync(file, value);
    return { file, dtype: value.constructor.name.replace(/^Big|Array$/g, '').toLowerCase() };
  };
  const job = { operation: native, args, expected: arraysIn(answer), tolerance };
  writeFileSync(join(folder, 'job.json'), JSON.stringify(job, saveArrays));
}

export async function startNative(python) {
  const script = fileURLToPath(new URL('../native.py', import.meta.url));
  const child = spawn(python, [script], { stdio: ['pipe', 'pipe', 'inherit'] });
  await once(child, 'spawn');
  const lines = createInterface(child.stdout)[Symbol.asyncIterator]();
  const nextReply = async () => {
    const { done, value } = await lines.next();
    if (done) throw new Error(`${python} stopped; it needs TensorFlow, NumPy and pandas`);
    return JSON.parse(value);
  };
  const version = await nextReply();
  const folder = mkdtempSync(join(tmpdir(), 'tensorcut-bench-'));
  return {
    version,
    folder,
    /** Times the job last written to the folder. */
    async measure() {
      child.stdin.write(`${JSON.stringify({ job: join(folder, 'job.json'), rounds: ROUNDS })}\n`);
      const { error, times } = await nextReply();
      if (error) throw new Error(error);
      return Object.fromEntries(Object.entries(times).map(([name, ms]) => [name, summarize(ms)]));
    },
    close() {
      child.stdin.end();
      rmSync(folder, { recursive: true });
    },
  };
}
