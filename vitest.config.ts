import { defineConfig } from 'vitest/config'

export default defineConfig({ test: { include: ['{src,resources}/**/*.test.ts'] } })
