import { defineConfig } from '@playwright/test';
import { findProgram } from './support/programs.js';

export default defineConfig({
  // Left to Node, which sees that these are ES modules although they have no package.json.
  build: { external: ['**/client/**/*.js'] },
  workers: 2,
  // The server's solver runs at a low priority, so on a busy machine a hint can be long in coming.
  timeout: 300_000,
  expect: { timeout: 60_000 },
  forbidOnly: Boolean(process.env.CI),
  reporter: 'list',
  use: {
    viewport: { width: 360, height: 640 },
    locale: 'en-GB',
    reducedMotion: 'reduce',
    actionTimeout: 60_000,
    launchOptions: {
      executablePath: findProgram('chromium', 'chromium-browser', 'google-chrome'),
      // Unlike loopback addresses, these names are no secure context: they stand for a LAN and a tunnel.
      args: [
        '--host-resolver-rules=MAP lan.test 127.0.0.1, MAP tunnel.example 127.0.0.1',
        '--no-proxy-server',
      ],
    },
  },
});
