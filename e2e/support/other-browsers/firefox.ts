import { spawn } from 'node:child_process'
import { EventEmitter, once } from 'node:events'
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import { connect } from 'node:net'
import { join } from 'node:path'
import { expect } from '@playwright/test'
import { startDeadProxy } from './dead-proxy.ts'
import type { Life } from './life.ts'

const preferences = (proxyPort: number) => ({
  'marionette.port': 0,
  'network.proxy.type': 1,
  'network.proxy.http': '127.0.0.1',
  'network.proxy.http_port': proxyPort,
  'network.proxy.ssl': '127.0.0.1',
  'network.proxy.ssl_port': proxyPort,
  'network.proxy.failover_direct': false,
  'network.proxy.allow_bypass': false,
  'network.dns.native-is-localhost': true,
  'network.trr.mode': 5,
  'network.captive-portal-service.enabled': false,
  'network.connectivity-service.enabled': false,
  'app.update.enabled': false,
  'app.normandy.enabled': false,
  'datareporting.healthreport.uploadEnabled': false,
  'datareporting.policy.dataSubmissionEnabled': false,
  'dom.push.connection.enabled': false,
  'extensions.update.enabled': false,
  'browser.places.importBookmarksHTML': false,
})

const SAVE = `const [{ bookmarks, logins }, primaryPassword] = arguments
  return (async () => {
    const marks = PlacesUtils.bookmarks
    const folder = await marks.insert({ parentGuid: marks.toolbarGuid, type: marks.TYPE_FOLDER, title: 'Work' })
    for (const link of bookmarks) await marks.insert({ parentGuid: folder.guid, ...link })
    for (const { origin, username, password } of logins) {
      const login = Cc['@mozilla.org/login-manager/loginInfo;1'].createInstance(Ci.nsILoginInfo)
      login.init(origin, origin, null, username, password)
      await Services.logins.addLoginAsync(login)
    }
    if (primaryPassword)
      Cc['@mozilla.org/security/internalkeytoken;1'].createInstance(Ci.nsIPKCS11Token).changePassword('', primaryPassword)
    await ChromeUtils.importESModule('resource:///modules/sessionstore/SessionSaver.sys.mjs').SessionSaver.run()
  })()`

/** Speaks Marionette, in which a message is its length, a colon and JSON. */
function marionette(port: number) {
  const socket = connect(port, '127.0.0.1').on('error', () => {})
  const replies = new EventEmitter()
  let pending = Buffer.alloc(0)
  socket.on('data', (chunk: Buffer) => {
    pending = Buffer.concat([pending, chunk])
    for (let colon; (colon = pending.indexOf(':')) > 0;) {
      const end = colon + 1 + Number(pending.subarray(0, colon))
      if (pending.length < end) return
      const message = JSON.parse(String(pending.subarray(colon + 1, end)))
      pending = pending.subarray(end)
      replies.emit(String(message[1]), message)
    }
  })
  let id = 0
  return async (command: string, parameters: object = {}) => {
    const text = JSON.stringify([0, ++id, command, parameters])
    socket.write(`${Buffer.byteLength(text)}:${text}`)
    const [[, , error]] = await once(replies, String(id))
    if (error) throw new Error(`${command}: ${error.message}`)
  }
}

/** Uses a real Firefox in the home folder that `env` names, and leaves it running. */
export async function liveInFirefox(env: Record<string, string>, life: Life, primaryPassword = '') {
  const root = join(env.HOME!, '.mozilla', 'firefox')
  const folder = join(root, 'a1b2c3d4.default-esr')
  const proxy = await startDeadProxy()
  mkdirSync(folder, { recursive: true })
  writeFileSync(join(root, 'profiles.ini'), '[Profile0]\nName=default-esr\nIsRelative=1\nPath=a1b2c3d4.default-esr\n')
  const lines = Object.entries(preferences(proxy.port)).map(
    (pair) => `user_pref(${JSON.stringify(pair).slice(1, -1)});`,
  )
  writeFileSync(join(folder, 'user.js'), lines.join('\n'))

  const args = ['--headless', '--no-remote', '--marionette', '--remote-allow-system-access', '--profile', folder]
  const child = spawn('firefox-esr', args, { env: { ...env, MOZ_CRASHREPORTER_DISABLE: '1' }, stdio: 'ignore' })
  const ended = once(child, 'exit').finally(proxy.close)
  async function kill() {
    child.kill('SIGKILL')
    await ended
  }
  try {
    const portFile = join(folder, 'MarionetteActivePort')
    const port = () => (existsSync(portFile) ? Number(readFileSync(portFile, 'utf8')) : 0)
    await expect.poll(port, { timeout: 60_000, intervals: [100] }).toBeGreaterThan(0)
    const send = marionette(port())
    await send('WebDriver:NewSession')
    for (const url of life.visits) await send('WebDriver:Navigate', { url })
    await send('Marionette:SetContext', { value: 'chrome' })
    await send('WebDriver:ExecuteScript', { script: SAVE, args: [life, primaryPassword] })
    // Firefox writes its logins a moment later.
    await expect.poll(() => existsSync(join(folder, 'logins.json'))).toBe(true)
  } catch (error) {
    await kill()
    throw error
  }
  return { folder, kill }
}
