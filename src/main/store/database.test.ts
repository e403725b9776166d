import { copyFileSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { reduceTask, type Task } from '../../shared/tasks/task.ts'
import { MIGRATIONS } from '../upgrades/migrations.ts'
import { openDatabase } from './database.ts'
import { TaskStore } from './task-store.ts'

function newPath() {
  const folder = mkdtempSync(join(tmpdir(), 'errand-store-'))
  onTestFinished(() => rmSync(folder, { recursive: true }))
  return join(folder, 'errand.db')
}

const PAGE_TEXT = [{ kind: 'lines', lines: [{ parts: ['words '.repeat(500)] }] }]

function addTask(store: TaskStore, id: string) {
  let task: Task | undefined
  const events = [
    { type: 'created', text: `Task ${id}`, spaceId: '', model: '', limits: [] },
    { type: 'step_started', step: 1, action: 'snapshot', summary: 'Read' },
    { type: 'step_ended', step: 1, ok: true, items: PAGE_TEXT, files: [] },
    { type: 'ended', status: 'done', result: { answer: `Answer ${id}`, evidence: [], unverified: [] } },
  ].map((event) => ({ ...event, at: 0 }))
  for (const event of events) store.append((task = reduceTask(id, task, event)), event)
  store.addPicture(id, 1, Buffer.alloc(1000))
}

const taskIn = (store: TaskStore, id: string) =>
  store.events(id).reduce((task, event) => reduceTask(id, task, event), undefined)
const schemaOf = (database) => database.prepare('SELECT name, sql FROM sqlite_schema ORDER BY name').all()

// Each was written by the app itself, running the practice site's orders errand.
test.each(MIGRATIONS.map((_, index) => index + 1))('a stored database of format %i opens whole', (format) => {
  const path = newPath()
  copyFileSync(join(import.meta.dirname, 'stored', `format-${format}.db`), path)
  const { database, setAside } = openDatabase(path, MIGRATIONS)
  expect(setAside).toBeUndefined()
  expect(schemaOf(database)).toEqual(schemaOf(openDatabase(newPath(), MIGRATIONS).database))
  const store = new TaskStore(database)
  const [found] = store.search('yesterday', 1)
  expect(taskIn(store, found!.id)).toMatchObject({ status: 'done', files: [{ path: expect.stringMatching(/\.csv$/) }] })
})

test('a file that is no database is set aside, and Errand starts with an empty one', () => {
  const path = newPath()
  writeFileSync(path, 'not a database '.repeat(500))
  const { database, setAside } = openDatabase(path, MIGRATIONS)
  expect(setAside).toBeDefined()
  expect(new TaskStore(database).latest(1)).toEqual([])
})

test('a newer database is refused untouched', () => {
  const path = newPath()
  const { database } = openDatabase(path, MIGRATIONS)
  database.pragma(`user_version = ${MIGRATIONS.length + 1}`)
  database.close()
  const before = readFileSync(path)
  expect(() => openDatabase(path, MIGRATIONS)).toThrow('newer Errand')
  expect(readFileSync(path).equals(before)).toBe(true)
})

test('a damaged database is set aside untouched, and what can be read of it is restored', () => {
  const path = newPath()
  const first = openDatabase(path, MIGRATIONS).database
  for (let id = 0; id < 100; id++) addTask(new TaskStore(first), String(id))
  first.close()
  const bytes = readFileSync(path)
  const page = Math.floor(bytes.indexOf('"text":"Task 60","spaceId"') / 4096) * 4096
  writeFileSync(path, bytes.fill(0xff, page, page + 4096))

  const { database, setAside } = openDatabase(path, MIGRATIONS)
  expect(readFileSync(setAside!).equals(bytes)).toBe(true)
  const store = new TaskStore(database)
  store.mend()
  const tasks = store.latest(100)
  expect(tasks.length).toBeGreaterThan(55)
  for (const { id, status } of tasks) expect(taskIn(store, id)!.status).toBe(status)
  database.close()
  expect(openDatabase(path, MIGRATIONS).setAside).toBeUndefined()
  expect(readdirSync(join(path, '..')).filter((name) => /damaged.*\.db$/.test(name))).toHaveLength(1)
})

test('trimming drops the oldest pictures and page text, and keeps every answer', async () => {
  const store = new TaskStore(openDatabase(newPath(), MIGRATIONS).database)
  for (let id = 0; id < 10; id++) addTask(store, String(id))
  await store.trim(3500, 10_000)
  expect([0, 6, 7, 9].map((id) => store.picture(String(id), 1) !== undefined)).toEqual([false, false, true, true])
  expect(taskIn(store, '0')).toMatchObject({
    result: { answer: 'Answer 0' },
    steps: [{ items: [{ kind: 'trimmed' }] }],
  })
  expect(taskIn(store, '9')!.steps[0]!.items).toEqual(PAGE_TEXT)
})
