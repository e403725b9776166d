import { spawnSync } from 'node:child_process'
import { once } from 'node:events'
import { existsSync, mkdirSync, readFileSync, statSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { ADDRESS_FILE } from '../../src/shared/socket/protocol.ts'
import type { Instance } from '../support/errand.ts'
import { expect, NO_DISPLAY, paymentPage, posts, test } from './fixtures.ts'

const addressOf = ({ home }: Instance) => readFileSync(join(home, ADDRESS_FILE), 'utf8')
const modeOf = (path: string) => statSync(path).mode & 0o777

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0)
  } catch {
    return false
  }
}

test('status, quit, close, doctor and help start nothing', async ({ fresh }) => {
  const { cli, status, home } = fresh({}, 'unused')
  for (const command of ['quit', 'close', '--help', '--version']) expect((await cli([command])).code).toBe(0)
  expect(JSON.parse((await cli(['doctor', '--json'])).stdout).ok).toBe(true)
  expect(await status()).toEqual({ running: false, pid: null })
  expect(existsSync(home)).toBe(false)
})

test('a folder whose cookies a packaged app encrypted is refused, with the reason', async ({ fresh }) => {
  const { cli, home } = fresh()
  mkdirSync(home, { recursive: true })
  writeFileSync(join(home, 'cookies-encrypted'), '')
  const { code, stderr } = await cli(['tabs'])
  expect([code, stderr]).toEqual([1, expect.stringContaining('encrypted by the installed Errand')])
  expect(existsSync(join(home, 'Partitions'))).toBe(false)
})

test('ten commands that race start one app, and quit ends it', async ({ fresh, site }) => {
  const { cli, status } = fresh()
  const names = Array.from({ length: 10 }, (_, index) => `racer-${index}`)
  const results = await Promise.all(names.map((name) => cli(['navigate', site.page(name), '--space', name])))
  expect(results).toMatchObject(names.map((name) => ({ code: 0, stdout: expect.stringContaining(name) })))
  const { pid, spaces } = await status()
  expect(spaces.toSorted()).toEqual(names)

  expect((await cli(['quit'])).code).toBe(0)
  expect([isRunning(pid), (await status()).running]).toEqual([false, false])
})

test('a killed app fails the call in flight, and the next command starts another', async ({ fresh, site }) => {
  const { cli, begin, status, home } = fresh()
  await cli(['tasks'])
  const { pid } = await status()
  const inFlight = begin(['navigate', site.route('/hang', () => process.kill(pid, 'SIGKILL'))])
  expect(await inFlight.ended).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('may or may not have happened'),
  })
  expect(existsSync(join(home, ADDRESS_FILE))).toBe(true)
  expect((await status()).running).toBe(false)

  // As a command leaves it that is killed while it starts the app.
  writeFileSync(join(home, 'starting'), String(spawnSync(process.execPath, ['-v']).pid))
  expect((await cli(['navigate', site.page('Back again')])).stdout).toContain('Back again')
})

test('a data folder with a very long path is a private instance of its own', async ({ fresh, headless, site }) => {
  const instance = fresh({}, join('a folder with a long name '.repeat(4).trim(), 'ü'.repeat(40)))
  // Cookies ignore ports, so this one gets a host that no other test on the shared app uses.
  const url = site.page(`<script>record(document.cookie.includes('seen')); document.cookie = 'seen=1'</script>Hello`, {
    host: 'one.localhost',
  })
  await headless.cli(['navigate', url])
  expect((await instance.cli(['navigate', url, '--space', 'deep'])).stdout).toContain('Hello')
  await expect.poll(site.records).toEqual([false, false])
  expect((await headless.status()).spaces).not.toContain('deep')

  const address = addressOf(instance)
  if (process.platform !== 'win32')
    expect([instance.home, dirname(address), address, addressOf(headless)].map(modeOf)).toEqual([
      0o700, 0o700, 0o600, 0o600,
    ])
  await instance.cli(['quit'])
  expect([existsSync(address), (await headless.status()).running]).toEqual([false, true])
})

test('what keeps the app from starting is explained', async ({ fresh }) => {
  const missing = fresh({ ERRAND_ELECTRON: join(import.meta.dirname, 'no-electron') })
  expect(await missing.cli(['tasks'])).toMatchObject({ code: 1, stderr: expect.stringContaining('ERRAND_ELECTRON') })
  expect(await missing.cli(['doctor'])).toMatchObject({ code: 1, stderr: expect.stringMatching(/problem +Electron/) })

  const notElectron = fresh({ ERRAND_ELECTRON: process.execPath })
  expect(await notElectron.cli(['tasks'])).toMatchObject({ code: 1, stderr: expect.stringContaining('start.log') })

  const encrypted = fresh()
  writeFileSync(join(encrypted.home, 'cookies-encrypted'), '')
  const refused = await encrypted.cli(['tasks'])
  expect(refused).toMatchObject({ code: 1, stderr: expect.stringContaining('encrypted by the installed Errand') })
  expect(refused.stderr).not.toContain('start.log')

  const blocked = fresh({}, 'file')
  writeFileSync(blocked.home, '')
  expect(await blocked.cli(['tasks'])).toMatchObject({ code: 1, stderr: expect.stringContaining('ERRAND_HOME') })
})

test('serve trusts a local site for all but payments, runs once, and ends at Ctrl+C', async ({ fresh, site }) => {
  const { cli, serve, status, home } = fresh()
  expect((await cli(['serve', '--trust', 'https://shop.test'])).code).toBe(2)
  const child = await serve(['--headless', '--trust', site.url('')])
  expect(await cli(['serve', '--headless'])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('already running'),
  })

  const form = '<form method="post" action="/send"><button>Send message</button></form>'
  const click = async (url: string) =>
    (await cli(['script'], `await navigate('${url}'); await click('form button')`)).code
  expect(await click(site.page(form))).toBe(0)
  expect(await click(site.page(form, { host: 'localhost' }))).toBe(3)
  expect(await click(paymentPage(site))).toBe(3)
  expect(posts(site)).toEqual(['/send'])

  const { pid } = await status()
  child.kill('SIGINT')
  expect(await once(child, 'exit')).toEqual([0, null])
  expect([isRunning(pid), existsSync(join(home, ADDRESS_FILE))]).toEqual([false, false])
})

test('serve with the window already open shows it', async ({ windowed }) => {
  expect(await windowed.cli(['serve'])).toMatchObject({ code: 0, stdout: expect.stringContaining('already running') })
})

test.describe('on Linux', () => {
  test.skip(process.platform !== 'linux')

  test('with no display the app has a private one, which ends with it', async ({ fresh, site }) => {
    const { cli, status } = fresh(NO_DISPLAY)
    await cli(['navigate', paymentPage(site)])
    expect((await cli(['click', '#pay'])).code).toBe(3)
    expect(posts(site)).toEqual([])

    const { pid } = await status()
    const parent = /^PPid:\s*(\d+)/m.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))![1]
    const environment = readFileSync(`/proc/${parent}/environ`, 'utf8')
    const authority = /\0XAUTHORITY=([^\0]+)/.exec(environment)![1]
    const socket = `/tmp/.X11-unix/X${/\0DISPLAY=:(\d+)/.exec(environment)![1]}`
    expect([modeOf(authority), existsSync(socket)]).toEqual([0o600, true])
    process.kill(pid, 'SIGKILL')
    await expect.poll(() => [authority, socket].filter(existsSync)).toEqual([])
  })

  test('the only port that the app listens on is the practice site’s', async ({ headless, site }) => {
    await headless.cli(['navigate', site.page('Hello')])
    const { pid } = await headless.status()
    const open = spawnSync('ls', ['-l', `/proc/${pid}/fd`], { encoding: 'utf8' }).stdout
    const listening = ['tcp', 'tcp6']
      .map((table) => `/proc/${pid}/net/${table}`)
      .filter(existsSync)
      .flatMap((table) => readFileSync(table, 'utf8').split('\n'))
      .map((line) => line.trim().split(/\s+/))
      .filter((columns) => columns[3] === '0A' && open.includes(`socket:[${columns[9]}]`))
    const port = Number(new URL(headless.practiceUrl).port).toString(16).toUpperCase().padStart(4, '0')
    expect(listening.map((columns) => columns[1])).toEqual([`0100007F:${port}`])
  })
})
