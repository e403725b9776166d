// Times the features that the other benchmarks leave out, each on a small and a large input. docs/speed.md has the method.
import { parseArgs } from 'node:util'
import { commands } from './features/commands.js'
import { acting, paging, reading } from './features/actions.js'
import { Timings } from './features/timings.js'
import { library, start } from './features/window.js'
import { describeMachine } from './machine.js'

const PARTS = { reading, paging, acting, commands, library, start }

const { values } = parseArgs({
  options: {
    only: { type: 'string', default: Object.keys(PARTS).join() },
    rows: { type: 'string', default: '' },
    repeats: { type: 'string', default: '3' },
  },
})
const parts = values.only.split(',')
if (!parts.every((name) => Object.hasOwn(PARTS, name)) || !/^[1-9]\d*$/.test(values.repeats)) {
  console.error(`Usage: features.js [--only ${Object.keys(PARTS).join()}] [--rows PATTERN] [--repeats N]`)
  process.exit(2)
}

const machine = await describeMachine()
console.log(`${machine.Machine}, load ${machine['Load at the start']}, Errand ${machine.Errand}\n`)
for (const name of parts) {
  const timings = new Timings(new RegExp(values.rows, 'i'), Number(values.repeats))
  await PARTS[name](timings)
  console.log(`${timings.table(name)}\n`)
}
