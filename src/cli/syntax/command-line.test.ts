import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
// oxlint-disable-next-line layers/imports -- The build hands the CLI these same manifests.
import { allManifests } from '../../main/actions/manifest.ts'
import { nameArguments, UsageError } from './arguments.ts'
import { asksForJson, parseCommandLine } from './command-line.ts'
import { commandOf, COMMANDS } from './command-list.ts'

const ACTIONS = allManifests()
const ALL = [...ACTIONS.map(commandOf), ...COMMANDS]
const SEEDED = { seed: 11, numRuns: 500 }

function read(argv: string[]) {
  const { action, values, options } = parseCommandLine(argv, ACTIONS) ?? {}
  return action ? nameArguments(action, values!, options!) : options
}

function wordsOf(line: string): string[] {
  return [...line.matchAll(/"([^"]*)"|'([^']*)'|\S+/g)].map(([word, double, single]) => double ?? single ?? word)
}

test.each([
  ['check @5 false', { target: '@5', checked: 'false' }],
  ['check @5 --checked false', { target: '@5', checked: false }],
  ['check @5 --json false', { target: '@5', checked: 'false', json: true }],
  ['fill @4 ""', { target: '@4', text: '' }],
  ['fill @4 -5', { target: '@4', text: '-5' }],
  ['fill @4 -- --x', { target: '@4', text: '--x' }],
  ['fill --target @4 socks', { target: '@4', text: 'socks' }],
  ['screenshot out.png', { output: 'out.png' }],
  ['screenshot @8 out.PNG --refs', { target: '@8', output: 'out.PNG', refs: true }],
  ['screenshot img.png --output out.png', { target: 'img.png', output: 'out.png' }],
  ['upload @7 a.txt b.txt', { target: '@7', files: ['a.txt', 'b.txt'] }],
  ['upload @7 --files a.txt --files b.txt', { target: '@7', files: ['a.txt', 'b.txt'] }],
  ['scroll up', { direction: 'up' }],
  ['scroll down 300', { direction: 'down', pixels: '300' }],
  ['scroll @12 300', { target: '@12', pixels: '300' }],
  ['scroll @12 bottom', { target: '@12', direction: 'bottom' }],
  ['get_ref @8', { target: '@8' }],
  ['--json --session click --mode form snapshot', { json: true, space: 'click', mode: 'form' }],
  ['--model-url http://localhost:1/v1 run Go', { 'model-url': 'http://localhost:1/v1' }],
  ['help run', { help: true }],
])('errand %s', (line, expected) => expect(read(wordsOf(line))).toEqual(expected))

test.each([
  ['constructor', /no command/],
  ['click @1 --constructor', /no option/],
  ['click @1 --space', /needs a value/],
  ['snapshot --full=yes', /true or false/],
  ['find return policy', /quotes/],
  ['screenshot out.jpg', /ends in .png/],
])('errand %s is wrong usage', (line, advice) => expect(() => read(wordsOf(line))).toThrow(advice))

test('every example in the help has what its command requires', () => {
  for (const { name, examples = [] } of ALL) {
    const required = ACTIONS.find((action) => action.name === name)?.parameters.required ?? []
    for (const example of examples)
      expect(Object.keys(read(wordsOf(example))!), example).toEqual(expect.arrayContaining(required))
  }
})

describe('for any words', () => {
  const anyText = fc.oneof(
    fc.string({ unit: 'binary' }),
    fc.constantFrom('--', '--json', '-h', 'help', 'true', 'click'),
  )
  const commandName = fc.constantFrom(...ALL.map(({ name }) => name))
  const option = fc.constantFrom(...ALL.flatMap(({ options = {} }) => Object.keys(options).map((name) => `--${name}`)))

  test('the only error is a usage error', () => {
    const failureOf = (argv: string[]) => {
      try {
        read(argv)
      } catch (error) {
        return error instanceof UsageError ? undefined : error
      }
    }
    const words = fc.array(fc.oneof(anyText, commandName, option), { maxLength: 5 })
    fc.assert(
      fc.property(commandName, words, fc.nat(2), (name, rest, at) => {
        expect(failureOf(rest.toSpliced(at, 0, name))).toBeUndefined()
      }),
      SEEDED,
    )
  })

  test('text arrives unchanged after --, and as the value of its option', () =>
    fc.assert(
      fc.property(anyText, (text) => {
        for (const tail of [['--', text], ['--text', text], [`--text=${text}`]])
          expect(read(['fill', '@4', ...tail])).toEqual({ target: '@4', text })
        expect(asksForJson(['fill', '@4', '--', text])).toBe(false)
      }),
      SEEDED,
    ))

  test('an option means the same wherever it stands', () =>
    fc.assert(
      fc.property(anyText, fc.nat(3), (space, at) => {
        const argv = ['fill', '@4', 'socks'].toSpliced(at, 0, '--space', space)
        expect(read(argv)).toEqual({ target: '@4', text: 'socks', space })
      }),
      SEEDED,
    ))
})
