import { AssertionError } from 'node:assert'
import fs from 'node:fs'
import path from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { openStage } from '../../apps/support/stage.js'
import { chooseCases, readOptions } from '../options.js'

const LAMP = `
let state = 'unknown'
require('node:http').createServer((request, response) => {
  if (request.method === 'POST') state = request.url.slice(1)
  response.end(state)
}).listen(process.argv[2], '127.0.0.1')`
const RESET = `fetch('http://127.0.0.1:' + process.argv[2] + '/off', { method: 'POST' })`
const JUDGE = `
const fs = require('node:fs')
const input = JSON.parse(fs.readFileSync(0, 'utf8'))
fs.writeFileSync('judged.json', JSON.stringify({ ...input, args: process.argv.slice(2) }))
console.log('Looking at the lamp')
fetch(input.task.url).then((response) => response.text()).then((state) =>
  console.log(JSON.stringify({ reward: Number(state === input.task.data), problem: 'The lamp is ' + state })))`

const node = (...args) => [process.execPath, ...args]
const task = { id: 'on', text: 'Turn the lamp on.', url: 'http://127.0.0.1:{port}/', data: 'on' }
const suite = { start: node('lamp.cjs', '{port}'), reset: node('reset.cjs', '{port}'), judge: node('judge.cjs') }
const withTask = (changes) => ({ ...suite, tasks: [{ ...task, ...changes }] })
const NOTHING = { answer: '', files: [], pages: [] }
const STARTS_PROCESSES = { timeout: 60_000 }

function newStage() {
  const stage = openStage(7)
  onTestFinished(stage.close)
  return stage
}

async function choose(content, ...args) {
  const { folder } = newStage()
  const text = typeof content === 'string' ? content : JSON.stringify(content)
  const files = { 'lamp.cjs': LAMP, 'reset.cjs': RESET, 'judge.cjs': JUDGE, 'lamps.json': text }
  for (const [name, body] of Object.entries(files)) fs.writeFileSync(path.join(folder, name), body)
  return { folder, cases: await chooseCases(readOptions(['--tasks', path.join(folder, 'lamps.json'), ...args])) }
}

test('each attempt has its own server, which is reset, judged and ended', STARTS_PROCESSES, async () => {
  const hostile = '$(echo a); "b" > c'
  const { folder, cases } = await choose(withTask({ judge: node('judge.cjs', hostile) }))
  expect(cases).toMatchObject([{ suite: 'lamps', name: 'on' }])
  const stage = newStage()
  const [solved, untouched] = await Promise.all([cases[0].open(stage), cases[0].open(newStage())])
  const url = solved.startUrl
  expect(solved.text).toBe(`At ${url} do this: Turn the lamp on.`)
  await fetch(`${url}on`, { method: 'POST' })

  await expect(untouched.judge(NOTHING)).rejects.toMatchObject({ name: 'AssertionError', message: 'The lamp is off' })
  expect(await solved.judge({ answer: hostile, files: [{ path: 'a.csv' }], pages: [{ url }] })).toBe(1)
  expect(JSON.parse(fs.readFileSync(path.join(folder, 'judged.json'), 'utf8'))).toEqual({
    task: { ...task, url },
    seed: 7,
    answer: hostile,
    files: ['a.csv'],
    pages: [url],
    args: [hostile],
  })
  await stage.close()
  await expect(fetch(url)).rejects.toThrow('fetch failed')
})

test.each([
  [node('-e', 'console.log(`{"reward":1}`); console.error("No " + "database"); process.exitCode = 3'), /No database/],
  [node('-e', ''), /last line must be JSON/],
  [node('-e', 'console.log(`{"reward":2}`)'), /from 0 to 1/],
  [['./no-such-judge'], /no-such-judge ENOENT/],
])('a judge that breaks gives no verdict: %#', STARTS_PROCESSES, async (judge, message) => {
  const { cases } = await choose({ judge, tasks: [{ ...task, url: 'http://127.0.0.1/' }] })
  const scene = await cases[0].open(newStage())
  const error = await scene.judge({ ...NOTHING, answer: 'long '.repeat(100_000) }).catch((thrown) => thrown)
  expect(error.message).toMatch(message)
  expect(error).not.toBeInstanceOf(AssertionError)
})

test.each([
  ['{"tasks": [', /lamps\.json cannot be read as JSON/],
  [[task], /The file: .*expected object/],
  [{ ...suite, tasks: [] }, /tasks: Give at least one/],
  [{ ...suite, tasks: [task, task] }, /tasks\[1\]\.id: An earlier task/],
  [{ start: suite.start, tasks: [task] }, /tasks\[0\]\.judge: Give a judge/],
  [{ judge: suite.judge, tasks: [task] }, /tasks\[0\]\.start: Give a start command/],
  [withTask({ judge: 'node judge.js' }), /tasks\[0\]\.judge: Give a list of arguments/],
  [withTask({ reset: [] }), /tasks\[0\]\.reset: Give the program/],
  [withTask({ id: 'a,b' }), /tasks\[0\]\.id: Use letters/],
  [withTask({ text: ' ' }), /tasks\[0\]\.text: Say what/],
  [withTask({ jugde: suite.judge }), /tasks\[0\]: .*"jugde"/],
  [withTask({ url: 'http://127.0.0.1:8000/' }), /tasks\[0\]\.url: Write \{port\}/],
  [withTask({ url: 'http://localhost:{port}@shop.example/' }), /tasks\[0\]\.url: .*127\.0\.0\.1 or localhost/],
  [{ ...suite, tasks: Array.from({ length: 25 }, () => ({ ...task, text: '' })) }, /And \d+ more\.$/],
])('a bad file is refused with the place and the cause: %#', async (content, message) => {
  await expect(choose(content)).rejects.toThrow(message)
})

test('tasks are chosen by name, and those that share a server run one at a time', async () => {
  const tasks = [
    { ...task, start: suite.start },
    { ...task, id: 'shared', url: 'http://127.0.0.1/' },
  ]
  const file = { judge: suite.judge, tasks }
  expect((await choose(file, '--only', 'o*', '--at-once', '2')).cases).toMatchObject([{ name: 'on' }])
  await expect(choose(file, '--at-once', '2')).rejects.toThrow(/"shared" has no start command/)
  await expect(choose(file, '--only', 'off')).rejects.toThrow(/--only has no "off"/)
  await expect(choose(file, '--suite', 'errands')).rejects.toThrow(/not both/)
})
