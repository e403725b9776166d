// Times replays on the practice site: `node e2e/bench/replays.js [RUNS]`, after a build.
import { execFileSync } from 'node:child_process'
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { ownHome } from '../support/own-home.js'
import { median } from './samples.js'

const BIN = join(import.meta.dirname, '..', '..', 'bin', 'errand.cjs')
const runs = Number(process.argv[2] ?? 10)
const home = mkdtempSync(join(tmpdir(), 'errand-replays-'))

/** @param {string[]} args */
function errand(...args) {
  const env = { ...process.env, ...ownHome(join(home, 'user')), ERRAND_HOME: home }
  return JSON.parse(String(execFileSync(process.execPath, [BIN, ...args, '--json'], { env, stdio: 'pipe' })))
}

try {
  const listed = errand('routine', 'list')
  // Saved as steps alone, without the errand's request for a pause, which nobody is here to answer.
  for (const id of ['practice-orders', 'practice-reviews']) {
    const { name, steps } = listed.find((/** @type {{ id: string }} */ routine) => routine.id === id)
    writeFileSync(join(home, 'steps.txt'), steps.join('\n'))
    const saved = errand('routine', 'save', `Timed: ${name}`, '--steps', join(home, 'steps.txt'))
    const samples = Array.from({ length: runs + 1 }, () => {
      const start = performance.now()
      const report = errand('routine', 'run', saved.id)
      const command = performance.now() - start
      const { startedAt, endedAt } = errand('export', report.id)
      return { command, task: endedAt - startedAt, modelCalls: report.usage.modelCalls }
    })
    const [first, ...later] = samples
    console.log(
      `${name}: first ${first?.task} ms; then a median of ${median(later.map(({ task }) => task))} ms,`,
      `or ${Math.round(median(later.map(({ command }) => command)))} ms for the whole command;`,
      `${samples.reduce((sum, { modelCalls }) => sum + modelCalls, 0)} model calls`,
    )
  }
} finally {
  errand('quit')
  rmSync(home, { recursive: true, force: true, maxRetries: 5 })
}
