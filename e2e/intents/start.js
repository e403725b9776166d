import { createServer } from 'vite'
import { root } from '../../scripts/setup/files.js'
import { ensureCorpus } from '../bench/fetch/corpus.js'
import { corpusFolder } from '../bench/paths.js'
import { ensurePages, pagesFolder } from './fetch.js'

/**
 * Fetches the pages if need be, and lends `measure` the harness.
 * @param {(harness: import('./harness.ts').Harness) => Promise<void>} measure
 */
export async function withHarness(measure) {
  if (!process.env.ERRAND_CORPUS) await ensureCorpus()
  await ensurePages()
  const vite = await createServer({
    root,
    configFile: false,
    logLevel: 'error',
    optimizeDeps: { noDiscovery: true },
    server: { middlewareMode: true, ws: false, watch: null },
  })
  const { startHarness } = await vite.ssrLoadModule('/e2e/intents/harness.ts')
  const harness = await startHarness([pagesFolder, process.env.ERRAND_CORPUS ?? corpusFolder])
  try {
    await measure(harness)
  } finally {
    await harness.close()
    await vite.close()
  }
}
