import { execFileSync } from 'node:child_process'
import { createHash } from 'node:crypto'
import { appendFileSync, existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { commands } from '../support/commands.ts'
import { ELECTRON, expect, openWindow, test } from '../support/window.ts'

function put(file: string, content: string) {
  mkdirSync(dirname(file), { recursive: true })
  writeFileSync(file, content, { mode: 0o755 })
}

/** A Debian system in a folder, for the real apt and dpkg. Its package holds a version number in place of the app. */
function debianIn(folder: string) {
  const root = join(folder, 'system')
  const database = join(root, 'var/lib/dpkg')
  put(join(database, 'status'), '')
  for (const each of ['var/cache/apt/archives/partial', 'var/log/apt', 'etc/apt/preferences.d', 'etc/apt/apt.conf.d'])
    mkdirSync(join(root, each), { recursive: true })
  const options = [`--root=${root}`, `--log=${root}/log`, '--force-not-root', '--force-bad-path']
  put(
    join(folder, 'apt.conf'),
    `Dir "${root}/"; Dir::State::status "${database}/status"; DPkg::Options { ${options.map((each) => `"${each}";`).join(' ')} };`,
  )
  // This stands in for the password prompt, which is dismissed until the file `password` exists.
  put(
    join(folder, 'bin/pkexec'),
    `#!/bin/sh\n[ -e ${folder}/password ] || exit 126\nshift\nAPT_CONFIG=${folder}/apt.conf exec "$@"`,
  )
  function pack(version: string) {
    const tree = join(folder, version)
    put(join(tree, ELECTRON), version)
    put(
      join(tree, 'DEBIAN/control'),
      `Package: errand\nVersion: ${version}\nArchitecture: all\nMaintainer: Errand\nDescription: A test\n`,
    )
    execFileSync('dpkg-deb', ['--build', tree, `${tree}.deb`])
    return `${tree}.deb`
  }
  execFileSync('dpkg', [...options, '--install', pack('0.0.1')])
  return {
    pack,
    env: { DPKG_ADMINDIR: database, PATH: `${folder}/bin:${process.env.PATH}`, XDG_CACHE_HOME: join(folder, 'cache') },
    installed: () => readFileSync(join(root, ELECTRON), 'utf8'),
  }
}

test('an update is fetched once that is switched on, checked, installed and started', async ({ errand, site }) => {
  test.skip(!existsSync('/usr/bin/apt-get'), 'It installs a deb.')
  const debian = debianIn(errand.folder)
  const deb = readFileSync(debian.pack('99.0.0'))
  const sha512 = createHash('sha512').update(deb).digest('base64')
  const name = `latest-${process.arch}-linux${process.arch === 'x64' ? '' : `-${process.arch}`}.yml`
  const identifiers = new Set<unknown>()
  const list = site.route(`/v99/${name}`, (request, response) => {
    identifiers.add(request.headers['x-user-staging-id'])
    response.end(`version: 99.0.0\nfiles:\n  - url: Errand.deb\n    sha512: ${sha512}\n`)
  })
  let served = deb.subarray(1)
  site.route('/v99/Errand.deb', (_, response) => response.end(served))
  const release = { tag_name: 'v99.0.0', html_url: site.url('/99'), assets: [{ name, browser_download_url: list }] }
  const latest = site.route('/latest', (_, response) => response.end(JSON.stringify(release)))
  const win = await openWindow(errand, { ...debian.env, ERRAND_LATEST_RELEASE: latest })
  await commands(win).call('finishWelcome')
  await win.openSettings('About')
  const status = win.region('Settings').getByRole('status')

  await win.ui.getByRole('switch', { name: 'Check for updates every day' }).click()
  await expect(status).toHaveText('Get Errand 99.0.0')
  expect(site.requests.map(({ path }) => path)).toEqual(['/latest'])

  await win.ui.getByRole('switch', { name: 'Install updates' }).click()
  await expect(status).toContainText('does not match its checksum')
  served = deb
  await win.button('Try again').click()
  await expect(status).toContainText('Errand 99.0.0 is ready')
  await win.picture('update-ready')
  await win.button('Restart to update').click()
  await expect(status).toContainText('needs an administrator’s password')
  await win.picture('update-failed')

  put(join(errand.folder, 'password'), '')
  await win.button('Try again').click()
  await expect(status).toContainText('is ready')
  appendFileSync(join(debian.env.XDG_CACHE_HOME, 'errand-updater/pending/Errand.deb'), 'changed')
  await win.button('Restart to update').click()
  await expect(status).toContainText('does not match its checksum')
  expect(debian.installed()).toBe('0.0.1')

  const { pid } = await errand.status()
  await win.button('Try again').click()
  await win.button('Restart to update').click()
  await expect.poll(async () => (await errand.status()).pid ?? pid, { timeout: 30_000 }).not.toBe(pid)
  expect(debian.installed()).toBe('99.0.0')
  expect([...identifiers]).toEqual(['none'])
})
