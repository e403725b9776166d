import { countTokens } from 'gpt-tokenizer/encoding/o200k_base'
import { expect, test } from 'vitest'
import type { Message } from '../models/model.ts'
import { firstMessage, SYSTEM_PROMPT } from './prompt.ts'
import { Toolbox } from './tools.ts'
import { compact } from './transcript.ts'

const names = (toolbox: Toolbox) => toolbox.tools.map(({ name }) => name)

test('the agent starts with eleven tools, which with its prompt fit 1,200 tokens', () => {
  const toolbox = new Toolbox()
  expect(names(toolbox).toSorted().join(' ')).toBe(
    'ask_user click extract fill find finish navigate press scroll select snapshot',
  )
  const asSent = toolbox.tools.map((tool) => ({ type: 'function', function: tool }))
  expect(countTokens(SYSTEM_PROMPT + JSON.stringify(asSent))).toBeLessThanOrEqual(1200)
})

test('other tools come when the page or the model calls for them, but never one for local files', () => {
  const toolbox = new Toolbox()
  toolbox.notice('dialog: confirm "Sure?"')
  expect(toolbox.take('hover')?.name).toBe('hover')
  expect(toolbox.take('upload') ?? toolbox.take('batch')).toBeUndefined()
  expect(names(toolbox)).toEqual(expect.arrayContaining(['dialog', 'hover']))
})

test('the model hears only of the tabs that the task may mean', () => {
  const tabs = [
    { title: 'Notifications', url: 'https://code.test/notifications?token=abc#x' },
    { title: 'Clinic results', url: 'https://clinic.test/' },
  ]
  const message = firstMessage('List my notifications', tabs, new Date(2027, 0, 2))
  expect(message).toMatch(/Saturday 2027-01-02[^]*https:\/\/code\.test\/notifications \(Notifications\)$/)
  expect(message).not.toContain('clinic')
})

test('a hundred steps fit a small context, with the task and the latest page whole', async () => {
  const messages: Message[] = [{ role: 'user', text: 'The task' }]
  for (let step = 0; step < 100; step++) {
    const call = { id: String(step), name: 'click', args: { target: `@${step}` } }
    const text = `Page ${step} ${'some words '.repeat(400)}`
    messages.push({ role: 'assistant', text: '', calls: [call] }, { role: 'tool', call, text })
    await compact({ system: SYSTEM_PROMPT, tools: new Toolbox().tools, messages }, 6000)
    expect(countTokens(messages.map((message) => message.text).join('\n'))).toBeLessThan(5000)
    expect([messages[0]!.text, messages[1]!.role, messages.at(-1)!.text]).toEqual(['The task', 'assistant', text])
  }
})
