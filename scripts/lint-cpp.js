// Checks the C++, or the files given, with clang-format and clang-tidy. With --fix, only formats.
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { cppFiles } from './project.js';
import { clangTools, emscripten } from './toolchain.js';

const given = process.argv.slice(2).filter((argument) => argument !== '--fix');
const files = given.length > 0 ? given : cppFiles('src', 'bindings', 'tests/cpp');
const run = clangTools();

if (process.argv.includes('--fix')) {
  run('clang-format', ['-i', ...files]);
} else {
  run('clang-format', ['--dry-run', '--Werror', ...files]);
  const cache = emscripten()('em-config', ['CACHE'], { stdio: 'pipe', encoding: 'utf8' }).trim();
  const sysroot = join(cache, 'sysroot');
  const flags = ['--target=wasm32-unknown-emscripten', `--sysroot=${sysroot}`, '-msimd128'];
  const includes = [
    '-Isrc',
    '-Ibindings/embind',
    `-idirafter${join(sysroot, 'include', 'compat')}`,
  ];
  const sources = files.filter((path) => path.endsWith('.cpp'));
  const language = [
    '-std=c++20',
    '-fno-exceptions',
    '-DTENSORCUT_WINDOW_START=0',
    '-DTENSORCUT_MEMORY_BYTES=1',
  ];
  // Each file takes many seconds, so every core gets its share.
  const parallel = ['-P', String(availableParallelism()), '-I', 'FILE'];
  const tidy = ['clang-tidy', '--quiet', 'FILE', '--', ...language, ...flags, ...includes];
  run('xargs', [...parallel, ...tidy], {
    input: sources.join('\n'),
    stdio: ['pipe', 'inherit', 'inherit'],
  });
}
