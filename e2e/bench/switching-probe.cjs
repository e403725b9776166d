// Runs inside Errand's main process, for switching.js. No debugger is attached, so hidden tabs are really hidden.
const { setTimeout: sleep } = require('node:timers/promises')
const { app, BrowserWindow, webContents } = require('electron')

const { urls, tabsPerSpace, rounds } = JSON.parse(process.env.SWITCHING_PLAN)
const PAUSE_MS = 400
const NOW = 'performance.timeOrigin + performance.now()'
// A task that is queued in a frame runs once that frame has been drawn.
const DRAWN = `new Promise((done) => requestAnimationFrame(() => setTimeout(() => done(${NOW}))))`

async function measure() {
  const ui = BrowserWindow.getAllWindows()[0].webContents
  const call = (name, input) => ui.executeJavaScript(`errand.call('${name}', ${JSON.stringify(input)})`)
  await call('finishWelcome')
  for (const [index, address] of urls.entries()) {
    if (index > 0 && index % tabsPerSpace === 0) await call('newSpace')
    await call('newTab', { address })
    await sleep(PAUSE_MS)
  }

  /** From a click in the sidebar until both the sidebar and the page have drawn a frame. */
  async function click(selector, index, url) {
    const page = webContents.getAllWebContents().find((each) => each.getURL() === url)
    await page.executeJavaScript(`void (window.shown = new Promise((done) =>
      document.addEventListener('visibilitychange', done, { once: true })).then(() => ${DRAWN}))`)
    const [start, sidebar] = await ui.executeJavaScript(`(async () => {
      const row = document.querySelectorAll('${selector}')[${index}]
      const marked = new Promise((done) => new MutationObserver(done).observe(row, { attributeFilter: ['aria-current'] }))
      const start = ${NOW}
      row.click()
      await marked
      return [start, await ${DRAWN}]
    })()`)
    const end = Math.max(sidebar, await page.executeJavaScript('shown'))
    await sleep(PAUSE_MS)
    return end - start
  }

  const times = { space: [], tab: [] }
  const spaces = urls.length / tabsPerSpace
  for (let round = 0; round < rounds; round++) {
    const index = round % spaces
    times.space.push(await click('.space-button', index, urls[(index + 1) * tabsPerSpace - 1]))
  }
  const first = ((rounds - 1) % spaces) * tabsPerSpace
  for (let round = 0; round < rounds; round++) {
    const index = round % tabsPerSpace
    times.tab.push(await click('li .tab .row-button', index, urls[first + index]))
  }
  return times
}

app.once('browser-window-created', (_, window) => {
  window.once('show', () => {
    void measure()
      .then((times) => console.log(`times ${JSON.stringify(times)}`), console.log)
      .finally(() => app.quit())
  })
})
