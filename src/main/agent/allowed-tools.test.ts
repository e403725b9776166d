import { expect, test } from 'vitest'
import { allowedTools, type Moment } from './allowed-tools.ts'
import { Toolbox } from './tools.ts'

const click = { id: '1', name: 'click', args: { target: '@3' } }
const results = [
  'v1 "Old" http://a\n@1 [textbox] "Gone"',
  'v2 "New" http://a\n@2 [textbox] "Town" @3 [button] "Go" @4 "Help"',
]
const messages = results.map((text) => ({ role: 'tool' as const, call: click, text }))

function argumentsFor(moment: Partial<Moment>) {
  const tools = allowedTools(new Toolbox().tools, { task: 'Look', messages, hasPage: true, idle: [], ...moment })
  return Object.fromEntries(tools.map(({ name, parameters }) => [name, parameters.properties]))
}

test('a task that gives an address begins by navigating', () => {
  const task = 'Look at http://a'
  expect(Object.keys(argumentsFor({ task, hasPage: false, messages: [{ role: 'user', text: task }] }))).toEqual([
    'navigate',
  ])
})

test('a target is a ref of the present page that fits the tool, and that has not just got nowhere', () => {
  const { fill, click: clicking, select } = argumentsFor({ idle: [click] })
  expect([fill!.target.enum, clicking!.target.enum, select]).toEqual([['@2'], ['@2', '@4'], undefined])
})

test('a rare argument waits until the task speaks of it', () => {
  expect(Object.keys(argumentsFor({}).click!)).toEqual(['target'])
  expect(Object.keys(argumentsFor({ task: 'Double-click it' }).click!)).toEqual(['target', 'double'])
})
