// Starts one app for a developer to look at: node e2e/apps/run.js NAME
import { exitWithError, SetupError } from '../../scripts/setup/output.js'
import { APPS } from './apps.js'
import { start } from './support/app.js'
import { closeStages } from './support/stage.js'

async function main() {
  const app = APPS.find(({ name }) => name === process.argv[2])
  if (!app) throw new SetupError(`Name one of these apps: ${APPS.map(({ name }) => name).join(', ')}.`)
  for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => void closeStages().then(() => process.exit()))
  await app.install()
  const { url, login } = await start(app)
  console.log(url + (login?.path ?? app.startPages[0]))
  if (login) console.log(`Sign in with ${Object.values(login.fields).join(' and ')}`)
  console.log('Ctrl+C stops it and discards its data.')
}

await main().catch(exitWithError)
