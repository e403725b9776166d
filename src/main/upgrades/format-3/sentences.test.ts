import { copyFileSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { listLimits } from '../../safety/limits/limits.ts'
import { openDatabase } from '../../store/database.ts'
import { TaskStore } from '../../store/task-store.ts'
import { limitsOfTask } from '../../tasks/runner/limits.ts'
import { TaskLog } from '../../tasks/task-log.ts'
import { MIGRATIONS } from '../migrations.ts'
import { withTypedLimits } from './sentences.ts'

/** The release wrote this database. The first word of each of its tasks says what was done to that task. */
function copyOfReleased() {
  const folder = mkdtempSync(join(tmpdir(), 'errand-upgrade-'))
  onTestFinished(() => rmSync(folder, { recursive: true }))
  const path = join(folder, 'errand.db')
  copyFileSync(join(import.meta.dirname, 'released-limits.db'), path)
  return path
}

function migratedTask(word: string, path = copyOfReleased()) {
  const log = new TaskLog(new TaskStore(openDatabase(path, MIGRATIONS).database))
  return log.get(log.search(word, 1)[0]!.id)
}

const site = (domain: string) => ({ kind: 'site', domain })
const never = (phrase: string) => expect.objectContaining({ kind: 'never', phrase, verb: expect.any(String) })
const pauseAt = (phrase: string) => expect.objectContaining({ kind: 'pause_at', phrase, verb: expect.any(String) })

// The expected values are those that the release's own code gives for a follow-up.
test.each([
  {
    word: 'Chips',
    bringsNoLogin: true,
    limits: [
      ...['127.0.0.1', 'intranet.corp', '::1'].map(site),
      ...['delete anything', 'buy', 'delete', 'visit example.org'].map(never),
      pauseAt('the export confirmation'),
      { kind: 'result', shape: 'summary' },
    ],
  },
  { word: 'Buttons', bringsNoLogin: false, limits: [site('127.0.0.1'), never('subscribe')] },
  { word: 'Masked', bringsNoLogin: false, limits: [site('127.0.0.1'), never('type ••••')] },
  { word: 'Interrupted', bringsNoLogin: true, limits: [site('127.0.0.1'), { kind: 'read_only' }, pauseAt('checkout')] },
])('the released task "$word" has the same limits for its follow-up', ({ word, limits, bringsNoLogin }) => {
  const inForce = limitsOfTask(migratedTask(word))
  expect(listLimits(inForce)).toEqual(limits)
  expect(inForce.bringsNoLogin).toBe(bringsNoLogin)
})

test('follow-ups get their kinds, an interruption its cause, and steps keep what was recorded', () => {
  expect(migratedTask('Buttons').remarks.map(({ kind }) => kind)).toEqual(['go_on', 'check_again', 'typed'])
  expect(migratedTask('Interrupted').endCause).toBe('interrupted')
  const { endCause, steps } = migratedTask('Chips')
  expect(endCause).toBeUndefined()
  expect(steps[0]!.recorded!.args.url).toContain('/page-1')
})

test('a chip whose own words were masked as a password still restricts', () => {
  const { limits } = withTypedLimits({ type: 'created', limits: ['Read ••••', '••••: archive', 'Result: ••••'] })
  expect(limits).toEqual([{ kind: 'read_only' }, never('archive')])
})

test('what is restored of a damaged database of the release is converted too', () => {
  const path = copyOfReleased()
  const released = openDatabase(path, MIGRATIONS.slice(0, 2)).database
  const page = released.prepare(`SELECT rootpage FROM sqlite_schema WHERE name = 'logins'`).pluck().get()
  released.close()
  writeFileSync(path, readFileSync(path).fill(0xff, (page - 1) * 4096, page * 4096))
  const { database, setAside } = openDatabase(path, MIGRATIONS)
  database.close()
  expect(setAside).toBeDefined()
  expect(migratedTask('Buttons', path).limits).toEqual([site('127.0.0.1'), never('subscribe')])
})

test('a migration that fails leaves the database in its format', () => {
  const path = copyOfReleased()
  expect(() => openDatabase(path, [...MIGRATIONS, 'not SQL'])).toThrow('syntax error')
  expect(openDatabase(path, MIGRATIONS.slice(0, 2)).database.pragma('user_version', { simple: true })).toBe(2)
  expect(migratedTask('Buttons', path).limits).toEqual([site('127.0.0.1'), never('subscribe')])
})
