import { createRequire } from 'node:module'
import react from '@vitejs/plugin-react'
import { defineConfig } from 'electron-vite'

export default defineConfig({
  main: {
    build: { target: 'node20' },
    // The ES module of fflate declares `require`, which the build declares again.
    resolve: { alias: { fflate: createRequire(import.meta.url).resolve('fflate') } },
  },
  // A sandboxed preload cannot be an ES module, and no two can share a chunk.
  preload: {
    build: {
      target: 'node20',
      rolldownOptions: {
        input: ['src/preload/index.ts', 'src/preload/page.ts', 'src/preload/waking.ts'],
        output: { format: 'cjs' },
      },
    },
  },
  renderer: { plugins: [react()], build: { target: 'chrome130', minify: true, chunkSizeWarningLimit: 1000 } },
})
