import { defineConfig } from '@playwright/test'
import type { PageOptions } from './e2e/support/pages.ts'

export default defineConfig<object, PageOptions>({
  // Tests on one display would take each other's focus. `npm test` runs projects side by side on several.
  workers: 1,
  timeout: 45_000,
  expect: { timeout: 10_000 },
  forbidOnly: true,
  // On a shared machine a stall can fail a sound test. The report still names one that needed another try.
  retries: process.env.CI ? 2 : 0,
  reporter: 'dot',
  projects: [
    { name: 'window', testDir: 'e2e/window' },
    { name: 'outside', testDir: 'e2e/outside' },
    { name: 'safety', testDir: 'e2e/safety' },
    { name: 'durability', testDir: 'e2e/durability' },
    { name: 'pages', testDir: 'e2e/pages', use: { engine: 'electron' } },
    // Users' Electron has a far newer engine than the fallback that a closed network gets.
    { name: 'pages-chromium', testDir: 'e2e/pages', grepInvert: /@electron/, use: { engine: 'chromium' } },
    { name: 'tasks', testDir: 'e2e/tasks' },
  ],
})
