// Times find-best and learning on real pages. Run it on a quiet machine: node e2e/intents/speed.js
import { withHarness } from './start.js'

const RUNS = 7
const PAGES = {
  '/sbadmin2/login.html': '"Forgot Password?"',
  '/adminlte/pages/forms/general.html': '"Email address"',
  '/python/library/stdtypes.html': '"Show Source"',
  '/python/genindex-all.html': '"zscore() (statistics.NormalDist method)"',
}

async function median(work) {
  const times = []
  for (let run = 0; run < RUNS; run++) {
    const start = performance.now()
    await work()
    times.push(performance.now() - start)
  }
  return `${Math.round(times.toSorted((a, b) => a - b)[RUNS >> 1])} ms`
}

await withHarness(async (harness) => {
  console.log(
    '| Page | Elements | Phrase | From the cache | `pagination_next` | Learning |\n| --- | --- | --- | --- | --- | --- |',
  )
  for (const [path, words] of Object.entries(PAGES)) {
    await harness.open({ path })
    const cache = harness.caches.ofSpace(path)
    const find = (intent, remembered) => harness.run('find-best', { intent }, remembered)
    const { data, text } = await find(words, cache)
    if (!data?.ref) throw new Error(text)
    const cells = [
      await harness.evaluate(`document.querySelectorAll('*').length`),
      await median(() => find(words)),
      await median(() => find(words, cache)),
      await median(() => find('pagination_next')),
      await median(() => harness.learn(cache, data.ref)),
    ]
    console.log(`| ${path.slice(1)} | ${cells.join(' | ')} |`)
  }
})
