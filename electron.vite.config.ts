import react from '@vitejs/plugin-react'
import { defineConfig } from 'electron-vite'

export default defineConfig({
  main: { build: { target: 'node20' } },
  // A sandboxed preload cannot be an ES module.
  preload: { build: { target: 'node20', rolldownOptions: { output: { format: 'cjs' } } } },
  renderer: { plugins: [react()], build: { target: 'chrome130', minify: true, chunkSizeWarningLimit: 1000 } },
})
