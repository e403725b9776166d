import { startKeyring } from '../support/keyring.ts'
import { expect, openWindow, storedBytes, test } from '../support/window.ts'

test.skip(process.platform !== 'linux', "Elsewhere it would use the person's own keyring.")

// The record is a request, which the browser's own cache keeps, so it is encoded.
const FORM = `<label>User <input></label> <label>Password <input type=password onchange="record(btoa(this.value))"></label>
  <label>Notes <input oninput="record(this.value)"></label><button>Check</button>`

test('act types a saved password by its handle, and a form’s password reaches no log', async ({ errand, site }) => {
  const keyring = await startKeyring()
  const win = await openWindow(errand, keyring.env, ['--password-store=gnome-libsecret'])
  try {
    await win.button('Skip for now').click()
    const url = site.page(FORM)
    const login = { site: url, username: 'buyer', password: 'correct-horse-42' }
    await win.ui.evaluate((saved) => window.errand.call('saveLogin', saved), login)
    // An outside agent must ask before it opens a site that the user has a login for.
    await Promise.all([errand.cli(['navigate', url]), win.button('Approve').click()])
    expect((await errand.cli(['act', 'Type "{{password:1}}" into Notes'])).code).toBe(1)
    const filled = await errand.cli(['act', 'fill_password', '{{password:1}}'])
    expect(filled).toMatchObject({ code: 0, stdout: expect.not.stringContaining(login.password) })
    await errand.cli(['press', 'Tab'])

    const steps = `Open ${url}\nFill in the form with "Password": "battery-staple-7", "User": "buyer"`
    expect(await errand.cli(['run', steps])).toMatchObject({ code: 0 })
    await expect.poll(site.records).toEqual([login.password, 'battery-staple-7'].map(btoa))
    expect(storedBytes(errand).match(/.{0,80}(correct-horse-42|battery-staple-7)/gs)).toBeNull()
  } finally {
    await win.app.close()
    keyring.close()
  }
})
