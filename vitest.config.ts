import { defineConfig } from 'vitest/config'

export default defineConfig({
  test: {
    // A shared machine can stall for seconds, and no test here is about time.
    testTimeout: 30_000,
    include: ['e2e/**/*.test.js', '{src,resources}/**/*.test.ts'],
  },
})
