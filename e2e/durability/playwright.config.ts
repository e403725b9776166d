import { defineConfig } from '@playwright/test'

// `npm run endurance`: the same tests as in `npm test`, at full length.
export default defineConfig<{ isLong: boolean }>({
  workers: 1,
  timeout: 1_800_000,
  expect: { timeout: 20_000 },
  reporter: 'list',
  testMatch: /(kills|rows|soak)\.spec/,
  use: { isLong: true },
})
