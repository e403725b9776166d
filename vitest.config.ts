import { defineConfig } from 'vitest/config'

export default defineConfig({ test: { include: ['e2e/**/*.test.js', '{src,resources}/**/*.test.ts'] } })
