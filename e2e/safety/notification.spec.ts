import { startService } from '../support/session-bus.ts'
import { expect, openWindow, test } from '../support/window.ts'

test('a question raises a system notification, and a click on that brings the window back', async ({
  errand,
  site,
}) => {
  test.skip(process.platform !== 'linux', 'It needs D-Bus.')
  const dunst = await startService('org.freedesktop.Notifications', ['dunst', '-print'])
  try {
    const win = await openWindow(errand, dunst.env)
    await win.ui.evaluate('errand.call("finishWelcome")')
    const window = await win.app.browserWindow(win.ui)
    await errand.cli(['navigate', site.page('<button id="go">Pay &lt;b&gt;$5</button>')])
    await window.evaluate((own) => own.hide())
    await expect.poll(() => window.evaluate((own) => own.isFocused())).toBe(false)

    const waiting = errand.begin(['click', '#go'])
    await expect.poll(() => dunst.run('dunstctl', 'count', 'displayed').trim()).toBe('1')
    await expect.poll(dunst.printed).toMatch(/Errand needs you[^]*Pay +b +\$5/)
    await win.picture('notification')
    dunst.run('dunstctl', 'action')
    await expect.poll(() => window.evaluate((own) => own.isVisible())).toBe(true)
    await win.button('Deny').click()
    expect((await waiting.ended).code).toBe(1)
    await win.app.close()
  } finally {
    dunst.close()
  }
})
