import { expect, test } from 'vitest'
import { allowedTools, type Moment } from './allowed-tools.ts'
import { Toolbox } from './tools.ts'

const click = { id: '1', name: 'click', args: { target: '@3' } }
const controls = [
  { ref: 2, role: 'textbox', name: 'Town' },
  { ref: 3, role: 'button', name: 'Go' },
  { ref: 4, role: 'link', name: 'Help' },
]
const shown = { controls, last: [] }

function argumentsFor(moment: Partial<Moment>) {
  const tools = allowedTools(new Toolbox().tools, {
    task: 'Look',
    shown,
    isFirstTurn: false,
    hasPage: true,
    idle: [],
    ...moment,
  })
  return Object.fromEntries(tools.map(({ name, parameters }) => [name, parameters.properties]))
}

test('a task that gives an address begins by navigating', () => {
  const task = 'Look at http://a'
  expect(Object.keys(argumentsFor({ task, hasPage: false, isFirstTurn: true }))).toEqual(['navigate'])
})

test('a target is a ref of the present page that fits the tool, and that has not just got nowhere', () => {
  const { fill, click: clicking, select } = argumentsFor({ idle: [click] })
  expect([fill!.target.enum, clicking!.target.enum, select]).toEqual([['@2'], ['@2', '@4'], undefined])
})

test('a rare argument waits until the task speaks of it', () => {
  expect(Object.keys(argumentsFor({}).click!)).toEqual(['target'])
  expect(Object.keys(argumentsFor({ task: 'Double-click it' }).click!)).toEqual(['target', 'double'])
})
