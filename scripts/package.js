// Builds the app for this platform into .cache/packaged: unpacked, or with --release as its installers.
import './setup/check-node.js'
import fs from 'node:fs'
import path from 'node:path'
import { chooseElectron } from './setup/choose-electron.js'
import { cache, remove, root } from './setup/files.js'
import { exitWithError, say, SetupError } from './setup/output.js'
import { prepareCheckout } from './setup/prepare.js'

const isRelease = process.argv.includes('--release')
// A Node that is this small keeps its engine in a system library, which users would lack.
const SMALLEST_WHOLE_NODE_BYTES = 30_000_000

/** The app's own executable must not run as Node, so the `errand` command gets this one. */
function stageNode() {
  const node = fs.realpathSync(process.execPath)
  if (fs.statSync(node).size < SMALLEST_WHOLE_NODE_BYTES)
    throw new SetupError('This Node depends on system libraries. Package with a build from nodejs.org.')
  const staged = path.join(cache, 'command')
  fs.mkdirSync(staged, { recursive: true })
  fs.copyFileSync(node, path.join(staged, process.platform === 'win32' ? 'node.exe' : 'node'))
  const places = ['LICENSE', '../LICENSE', '../share/doc/node/LICENSE', '../share/doc/nodejs/copyright']
  const licence = places.map((place) => path.join(path.dirname(node), place)).find((file) => fs.existsSync(file))
  if (licence) fs.copyFileSync(licence, path.join(staged, 'LICENSE.node.txt'))
  else if (isRelease) throw new SetupError(`Node's licence must ship with it, and there is none beside ${node}.`)
}

/** Where the update check looks, and what a Debian package must say of its makers. */
function repositoryFacts() {
  const { GITHUB_SERVER_URL: server, GITHUB_API_URL: api, GITHUB_REPOSITORY: repository } = process.env
  // electron-builder makes no Debian package without a home page.
  if (!repository) return { extraMetadata: { homepage: 'about:blank' } }
  const homepage = `${server}/${repository}`
  return {
    extraMetadata: { homepage, latestRelease: `${api}/repos/${repository}/releases/latest` },
    deb: { maintainer: `Errand (${homepage})` },
    // This has the build write each installer's checksum, into a file of its own for each processor.
    publish: { provider: 'generic', url: `${homepage}/releases/latest/download`, channel: `latest-${process.arch}` },
  }
}

/** Touch ID's passkeys need a keychain group. macOS ends an app that claims one without a provisioning profile. */
function passkeyFacts() {
  const { APPLE_TEAM_ID: team, MAC_PROVISIONING_PROFILE: profile } = process.env
  if (process.platform !== 'darwin' || !team || !profile) return undefined
  const passkeyGroup = `${team}.app.errand.browser.webauthn`
  const claims = `<key>com.apple.application-identifier</key><string>${team}.app.errand.browser</string>
    <key>keychain-access-groups</key><array><string>${passkeyGroup}</string></array>`
  const mac = {
    entitlements: path.join(cache, 'entitlements.plist'),
    provisioningProfile: path.join(cache, 'errand.provisionprofile'),
  }
  const common = fs.readFileSync(path.join(root, 'resources', 'entitlements.mac.plist'), 'utf8')
  fs.writeFileSync(mac.entitlements, common.replace('</dict>', `${claims}</dict>`))
  fs.writeFileSync(mac.provisioningProfile, Buffer.from(profile, 'base64'))
  return { mac, passkeyGroup }
}

function releaseFacts() {
  const [facts, passkeys] = [repositoryFacts(), passkeyFacts()]
  if (!passkeys) return facts
  return { ...facts, mac: passkeys.mac, extraMetadata: { ...facts.extraMetadata, passkeyGroup: passkeys.passkeyGroup } }
}

async function packageApp() {
  await prepareCheckout()
  const { source, binary } = await chooseElectron()
  if (isRelease && source !== 'release')
    throw new SetupError(
      'A release needs the Electron that package.json names, not the test runtime or ERRAND_ELECTRON.',
    )
  await remove(path.join(cache, 'packaged'))
  stageNode()

  const folder = path.dirname(binary)
  const engine = source !== 'release' && {
    electronDist: folder,
    electronVersion: fs.readFileSync(path.join(folder, 'version'), 'utf8').trim().replace(/^v/, ''),
  }
  const confined = source === 'fallback' && {
    files: ['scripts/setup/loader/{confine.cjs,packaged.mjs}'],
    extraMetadata: { main: 'scripts/setup/loader/packaged.mjs' },
  }
  if (confined) say('This build has the test runtime. It opens only local pages: never give it to anyone.')
  const { build } = await import('electron-builder')
  const config = {
    extends: path.join(root, 'electron-builder.yml'),
    ...engine,
    ...(isRelease && releaseFacts()),
    ...confined,
  }
  await build({ projectDir: root, dir: !isRelease, publish: 'never', config })
}

await packageApp().catch(exitWithError)
