// Finds the pinned C++ tools, or installs them from conda-forge.
import { execFileSync, spawnSync } from 'node:child_process';
import { existsSync, rmSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { delimiter, join } from 'node:path';
import { root } from './project.js';

const EMSCRIPTEN = '4.0.9';
const CLANG = '21.1.8';
// conda-forge's Emscripten pins a Binaryen that is too old for an optimized link.
const BINARYEN = '121';

const cache = process.env.TENSORCUT_TOOLS ?? join(homedir(), '.cache', 'tensorcut');

function isOnPath(command) {
  return spawnSync(command, ['--help'], { stdio: 'ignore' }).error === undefined;
}

/** Installs conda-forge packages once, and returns their prefix. */
export function install(name, packages) {
  const prefix = join(cache, name);
  const stamp = join(prefix, '.complete');
  if (existsSync(stamp)) return prefix;
  if (!isOnPath('micromamba')) {
    console.error(
      `This step needs ${packages.join(', ')}.\n` +
        'Install micromamba (https://mamba.readthedocs.io) and it will fetch them. To build the\n' +
        `module, activating emsdk ${EMSCRIPTEN} (https://emscripten.org) with CMake also works.`,
    );
    process.exit(1);
  }
  rmSync(prefix, { recursive: true, force: true });
  const channel = ['--override-channels', '--channel', 'conda-forge'];
  execFileSync(
    'micromamba',
    ['create', '--yes', '--quiet', '-p', prefix, ...channel, ...packages],
    {
      stdio: 'inherit',
    },
  );
  writeFileSync(stamp, '');
  return prefix;
}

/** Returns `run(command, args, options)`, which runs with `folders` first on the PATH. */
function runner(folders, variables = {}) {
  const env = {
    ...process.env,
    ...variables,
    PATH: [...folders, process.env.PATH].join(delimiter),
  };
  return (command, args, options) =>
    execFileSync(command, args, { cwd: root, env, stdio: 'inherit', ...options });
}

export function emscripten() {
  // Emscripten writes the binding's types with `tsc`.
  const npmTools = join(root, 'node_modules', '.bin');
  if (isOnPath('emcmake')) return runner([npmTools]);

  const packages = [`emscripten=${EMSCRIPTEN}`, `clang=${CLANG}`, 'cmake', 'ninja'];
  const compiler = install(`emscripten-${EMSCRIPTEN}`, packages);
  const binaryen = install(`binaryen-${BINARYEN}`, [`binaryen=${BINARYEN}`]);
  return runner([join(compiler, 'bin'), npmTools], {
    CONDA_PREFIX: compiler,
    EM_BINARYEN_ROOT: binaryen,
    CMAKE_GENERATOR: 'Ninja',
  });
}

export function clangTools() {
  return runner([
    join(install('clang-tools-21', [`clang-tools=${CLANG}`, `clang=${CLANG}`]), 'bin'),
  ]);
}

/** Configures and builds the CMake project in `folder`. */
export function cmakeBuild(folder, ...settings) {
  const run = emscripten();
  run('emcmake', ['cmake', '-S', root, '-B', folder, '--log-level=WARNING', ...settings]);
  run('cmake', ['--build', folder, '--parallel']);
}
