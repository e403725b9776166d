import { join } from 'node:path'
import { runnerImport } from 'vite'

/** The product's own code. Its exports are getters, which are slow in a loop, so they are copied. */
export const policy = { ...(await runnerImport(join(import.meta.dirname, 'parts.ts'))).module }
