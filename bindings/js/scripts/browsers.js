// Starts the system's own browsers, with WebGL in software and with no name to resolve: they see
// only 127.0.0.1.
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import puppeteer from 'puppeteer-core';

/** @type {(variable: string, names: string[]) => string} */
function find(variable, names) {
  const folders = (process.env['PATH'] ?? '').split(delimiter);
  const paths = names.flatMap((name) => folders.map((folder) => join(folder, name)));
  const found = process.env[variable] ?? paths.find((path) => existsSync(path));
  if (!found) throw new Error(`${names[0]} is not on PATH. Install it, or name it in ${variable}.`);
  return found;
}

const patience = { timeout: 180_000, protocolTimeout: 600_000 };

export const launch = {
  chromium: () =>
    puppeteer.launch({
      ...patience,
      executablePath: find('CHROMIUM', ['chromium', 'chromium-browser', 'google-chrome']),
      args: [
        '--use-angle=swiftshader',
        '--enable-unsafe-swiftshader',
        '--disable-quic',
        '--no-proxy-server',
        '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1',
        // Chromium does not start as root with its sandbox.
        ...(process.getuid?.() === 0 ? ['--no-sandbox'] : []),
      ],
    }),

  /** Through WebDriver BiDi. On Linux it has WebGL only with a display, such as xvfb-run's. */
  firefox: () =>
    puppeteer.launch({
      ...patience,
      browser: 'firefox',
      executablePath: find('FIREFOX', ['firefox', 'firefox-esr']),
      extraPrefsFirefox: {
        'network.dns.disabled': true,
        'network.proxy.type': 0,
        'webgl.force-enabled': true,
      },
    }),
};
