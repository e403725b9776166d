import { countTokens } from 'gpt-tokenizer/encoding/o200k_base'
import { expect, test } from 'vitest'
import { SYSTEM_PROMPT } from './prompt.ts'
import { Toolbox } from './tools.ts'

const names = (toolbox: Toolbox) => toolbox.tools.map(({ name }) => name)

test('the agent starts with eleven tools, which with its prompt fit 1,200 tokens', () => {
  const toolbox = new Toolbox()
  expect(names(toolbox).toSorted().join(' ')).toBe(
    'ask_user click extract fill find finish navigate press scroll select snapshot',
  )
  // A task about several sites starts with this one too.
  toolbox.offer('split')
  const asSent = toolbox.tools.map((tool) => ({ type: 'function', function: { ...tool, place: undefined } }))
  expect(countTokens(SYSTEM_PROMPT + JSON.stringify(asSent))).toBeLessThanOrEqual(1200)
  expect(JSON.stringify(asSent), 'the values that a list takes').toContain('"pay","send"')
})

test('other tools come when the page or the model calls for them, but never one for local files', () => {
  const toolbox = new Toolbox()

  expect(toolbox.take('hover')?.name).toBe('hover')
  expect(toolbox.take('upload') ?? toolbox.take('batch')).toBeUndefined()
  expect(toolbox.takeFresh()).toEqual(['hover'])
  toolbox.noticeResult([{ kind: 'lines', lines: [{ parts: ['dialog: confirm "Sure?"'] }] }])
  expect(toolbox.takeFresh()).toEqual([])
  toolbox.noticeResult([{ kind: 'dialog', type: 'confirm', message: 'Sure?' }])
  expect(toolbox.takeFresh()).toContain('dialog')
  expect(toolbox.has('upload')).toBe(false)
})

test('only a model that sees is offered screenshots of a chart', () => {
  const [blind, seeing] = [new Toolbox(), new Toolbox({ sees: true })]
  for (const toolbox of [blind, seeing]) toolbox.notice('Read the sales chart')
  expect([blind.has('screenshot'), seeing.has('screenshot')]).toEqual([false, true])
})

test("a model is shown the whole shape of split's arguments", () => {
  const toolbox = new Toolbox()
  toolbox.offer('split')
  const { properties, required } = toolbox.tools.at(-1)!.parameters
  expect(required).toEqual(['goal', 'columns', 'parts'])
  for (const name of ['columns', 'parts', 'starts'])
    expect(properties[name]).toMatchObject({ type: 'array', items: { type: 'string' } })
})
