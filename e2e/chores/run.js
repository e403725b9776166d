// Teaches Errand chores on real apps by showing them, and replays them. docs/teaching.md has the method.
import '../../scripts/setup/check-node.js'
import path from 'node:path'
import { parseArgs } from 'node:util'
import { cache, writeIfChanged } from '../../scripts/setup/files.js'
import { exitWithError, SetupError } from '../../scripts/setup/output.js'
import { APPS } from '../apps/apps.js'
import { runIsolated } from '../apps/support/isolation.js'
import { CHORES } from './chores.js'

const USAGE = `npm run chores -- [options]

  --apps A,B     Unless given: ${Object.keys(CHORES).join(', ')}
  --only WORDS   The chores whose names match this regular expression
  --unrecorded   Only does the chores, to try their scripts and checks`

const OPTIONS = {
  apps: { type: 'string', default: Object.keys(CHORES).join() },
  only: { type: 'string', default: '' },
  unrecorded: { type: 'boolean' },
  help: { type: 'boolean' },
}

async function attemptAll(apps, { only, unrecorded }) {
  // Imported late, because a fresh checkout has no dependencies until it is prepared.
  const { attempts } = await import('./attempt.js')
  const output = path.join(cache, 'chores', `${Date.now()}.json`)
  const all = []
  for (const app of apps) {
    const chores = CHORES[app.name].filter(({ name }) => new RegExp(only).test(name))
    if (chores.length === 0) continue
    for await (const attempt of attempts(app, chores, !unrecorded)) {
      const { verdict, chore, routine, said } = attempt
      console.log(`${verdict.padEnd(17)}${app.name}: ${chore}`)
      if (verdict !== 'right' && verdict !== 'shown')
        console.log(`${routine?.steps ?? ''}\n${said ?? ''}\n`.replaceAll(/^/gm, '    '))
      all.push(attempt)
      writeIfChanged(output, JSON.stringify(all, undefined, 1))
    }
  }
  const verdicts = all.map(({ verdict }) => verdict)
  const tally = [...new Set(verdicts)].map(
    (verdict) => `${verdicts.filter((each) => each === verdict).length} ${verdict}`,
  )
  console.log(`\nOf ${all.length} chores: ${tally.join(', ')}. Their steps and changes are in ${output}`)
  if (verdicts.includes('wrong in silence') || verdicts.includes('not shown')) process.exitCode = 1
}

async function main() {
  const { values } = parseArgs({ options: OPTIONS })
  if (values.help) return console.log(USAGE)
  const apps = values.apps.split(',').map((name) => {
    if (!Object.hasOwn(CHORES, name)) throw new SetupError(`There are no chores for "${name}".\n\n${USAGE}`)
    return APPS.find((app) => app.name === name)
  })
  await runIsolated(apps, () => attemptAll(apps, values))
}

await main().catch(exitWithError)
