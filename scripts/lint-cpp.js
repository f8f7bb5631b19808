// Checks the C++ with clang-format and clang-tidy. With --fix, only formats it.
import { join } from 'node:path';
import { cppFiles } from './project.js';
import { clangTools, emscripten } from './toolchain.js';

const files = cppFiles('src', 'bindings', 'tests/cpp');
const run = clangTools();

if (process.argv.includes('--fix')) {
  run('clang-format', ['-i', ...files]);
} else {
  run('clang-format', ['--dry-run', '--Werror', ...files]);
  const cache = emscripten()('em-config', ['CACHE'], { stdio: 'pipe', encoding: 'utf8' }).trim();
  const sysroot = join(cache, 'sysroot');
  const flags = ['--target=wasm32-unknown-emscripten', `--sysroot=${sysroot}`, '-msimd128'];
  const includes = ['-Isrc', `-idirafter${join(sysroot, 'include', 'compat')}`];
  const sources = files.filter((path) => path.endsWith('.cpp'));
  const language = ['-std=c++20', '-fno-exceptions'];
  run('clang-tidy', ['--quiet', ...sources, '--', ...language, ...flags, ...includes]);
}
