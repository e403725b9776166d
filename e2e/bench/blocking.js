// Times the request hook in the real window, with blocking off and on: `xvfb-run -a node e2e/bench/blocking.js`, after a build.
import { load } from './load.js'

const REQUESTS = 2000
const PAGE = 'news.test'
const CASES = {
  'The page’s own': PAGE,
  'Another site’s, let through': 'cdn.test',
  'An ad, blocked': 'ad.doubleclick.net',
}

const { createInstance } = await load('e2e/support/errand.ts')
const { commands } = await load('e2e/support/commands.ts')
const { startSite } = await load('e2e/support/site.ts')
const { openWithHosts } = await load('e2e/support/window.ts')

const [errand, site] = [createInstance(), await startSite()]
try {
  const win = await openWithHosts(errand, Object.values(CASES))
  const { call } = commands(win)
  const times = await win.app.evaluateHandle(({ app }) => {
    const all = []
    app.on('session-created', ({ webRequest }) => {
      const listen = webRequest.onBeforeRequest.bind(webRequest)
      webRequest.onBeforeRequest = (filter, listener) =>
        listen(filter, (details, answer) => {
          const start = performance.now()
          listener(details, (response) => {
            all.push(performance.now() - start)
            answer(response)
          })
        })
    })
    return all
  })
  await call('finishWelcome')
  await call('setBlocking', { isOn: false })
  await call('newSpace', { signedOut: true })
  await call('openAddress', { address: site.page('<title>News</title>', { host: PAGE }) })
  const tab = await win.tab(PAGE)

  /** The guard lets plain files pass unread, so the time is the blocker's. */
  async function measure(host, count) {
    await times.evaluate((all) => (all.length = 0))
    await tab.evaluate(
      async ([base, total]) => {
        for (let at = 0; at < total; at++) {
          const image = Object.assign(new Image(), {
            src: `${base}/${crypto.getRandomValues(new Uint32Array(2)).join('/')}/photo-640x480.jpg?v=${at}`,
          })
          await image.decode().catch(() => {})
        }
      },
      [site.url('/assets/media', host), count],
    )
    return (await times.jsonValue()).toSorted((a, b) => a - b)
  }
  async function print(name, host) {
    const sorted = await measure(host, REQUESTS)
    const mean = sorted.reduce((sum, ms) => sum + ms) / sorted.length
    const cells = [sorted[REQUESTS / 2], mean, sorted[REQUESTS * 0.99]].map((ms) => `${ms.toFixed(3)} ms`)
    console.log(`| ${[name, ...cells].join(' | ')} |`)
  }

  console.log('| Request | Median | Mean | 99th percentile |\n| --- | --- | --- | --- |')
  await print('Any, with blocking off', 'cdn.test')
  const megabytes = () => win.app.evaluate(() => process.memoryUsage.rss() / 1e6)
  const before = await megabytes()
  await call('setBlocking', { isOn: true })
  const [first] = await measure('cdn.test', 1)
  const added = (await megabytes()) - before
  for (const [name, host] of Object.entries(CASES)) await print(name, host)
  console.log(`\nReading the lists took ${first.toFixed(0)} ms and ${added.toFixed(0)} MB.`)
  await win.app.close()
} finally {
  site.close()
  await errand.dispose()
}
