// Times find-best and learning on real pages. Run it on a quiet machine: node e2e/intents/speed.js
import { median, timed } from '../bench/samples.js'
import { withHarness } from './start.js'

const RUNS = 7
const PAGES = {
  '/sbadmin2/login.html': '"Forgot Password?"',
  '/adminlte/pages/forms/general.html': '"Email address"',
  '/python/library/stdtypes.html': '"Show Source"',
  '/python/genindex-all.html': '"zscore() (statistics.NormalDist method)"',
}

async function typically(work) {
  const times = []
  for (let run = 0; run < RUNS; run++) times.push((await timed(work)).ms)
  return `${Math.round(median(times))} ms`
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
      await typically(() => find(words)),
      await typically(() => find(words, cache)),
      await typically(() => find('pagination_next')),
      await typically(() => harness.learn(cache, data.ref)),
    ]
    console.log(`| ${path.slice(1)} | ${cells.join(' | ')} |`)
  }
})
