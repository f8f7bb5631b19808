// Runs the SIMD kernels under AddressSanitizer and UndefinedBehaviorSanitizer. An argument
// picks the suites whose names hold it.
import { match } from 'node:assert';
import { execFileSync, spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { root } from './project.js';
import { cmakeBuild } from './toolchain.js';

const build = join(root, 'build', 'sanitized');
cmakeBuild(build, '-DTENSORCUT_SANITIZE=ON');
const tests = join(build, 'tests', 'cpp', 'kernel_tests.cjs');

// A clean run means something only if the sanitizer does see a vector store that strays.
const stray = spawnSync(process.execPath, [tests, '--stray-store'], { encoding: 'utf8' });
match(stray.stderr, /AddressSanitizer/);

execFileSync(process.execPath, [tests, ...process.argv.slice(2)], { stdio: 'inherit' });
