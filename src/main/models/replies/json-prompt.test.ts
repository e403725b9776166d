import { expect, test } from 'vitest'
import { renderJsonPrompt } from './json-prompt.ts'
import { readJsonReply } from './json-reply.ts'
import type { Message } from '../model.ts'
import { prompt, tools } from '../test-support.ts'

const call = { id: 'a', name: 'click', args: { target: '@8' } }
const messages: Message[] = [
  ...prompt.messages,
  { role: 'assistant', text: 'Twice.', calls: [call, call] },
  { role: 'tool', call, text: 'Clicked.' },
  { role: 'tool', call, text: 'Gone.' },
]

test('describes each tool on one line', () => {
  expect(renderJsonPrompt(prompt).system).toContain(
    '- click(target): Click an element.\n- snapshot(mode?: "page"|"form", cursor?): Read the page.',
  )
})

test('joins results into one turn, so that roles alternate', () => {
  expect(renderJsonPrompt({ ...prompt, messages }).turns.slice(2)).toEqual([
    { role: 'user', content: 'Result of click:\nClicked.\n\nResult of click:\nGone.', pictures: [] },
  ])
})

test('describes a late tool where it was added, so that the prompt only grows', () => {
  const before = renderJsonPrompt({ ...prompt, tools: tools.slice(0, 1) })
  const after = renderJsonPrompt({
    ...prompt,
    messages: [...messages, { role: 'tool', call, text: 'A form.', adds: ['snapshot'] }],
  })
  expect(after.system).toBe(before.system)
  expect(after.turns.at(-1)?.content).toMatch(/A form\.\n\n.*\n- snapshot\(/)
})

test('writes past replies in the form that it reads', () => {
  const written = renderJsonPrompt({ ...prompt, messages }).turns[1]?.content ?? ''
  const read = { name: 'click', args: call.args }
  expect(readJsonReply(written, tools)).toMatchObject({ text: 'Twice.', calls: [read, read] })
})
