// Runs Emscripten. It only compiles and links: its JavaScript loader is not used.
import { execFile } from 'node:child_process';
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { binding, root } from './paths.js';

// Debian's Emscripten keeps its own Node modules here, where only Debian's Node looks.
const debianModules = '/usr/share/nodejs';

export const standalone = ['--no-entry', '-sSTANDALONE_WASM', '-sWASM_BIGINT'];

/**
 * @param {string[]} args
 * @param {string} [cwd] where object files go
 * @returns {Promise<string>} what it printed
 */
export function emcc(args, cwd) {
  const env = { ...process.env };
  if (existsSync(debianModules)) {
    env['NODE_PATH'] = [env['NODE_PATH'], debianModules].filter(Boolean).join(delimiter);
  }
  const includes = [join(root, 'include'), join(root, 'src'), join(binding, 'native')];
  const command = env['EMCC'] ?? 'emcc';
  const all = ['-std=c11', ...includes.map((folder) => `-I${folder}`), ...args];
  const missing =
    `Building raypick from source needs Emscripten, and "${command}" did not start. Put emcc ` +
    'on PATH or name it in EMCC; on Debian or Ubuntu, run "apt install emscripten".';
  return new Promise((resolve, reject) => {
    execFile(command, all, { cwd, env, maxBuffer: Infinity }, (error, stdout, stderr) => {
      process.stderr.write(stderr);
      if (!error) resolve(stdout);
      else reject(new Error(typeof error.code === 'string' ? missing : `${command} failed`));
    });
  });
}
