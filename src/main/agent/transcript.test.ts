import { countTokens } from 'gpt-tokenizer/encoding/o200k_base'
import { expect, test } from 'vitest'
import type { Prompt } from '../models/model.ts'
import { Toolbox } from './tools.ts'
import { Transcript } from './transcript.ts'

const { tools } = new Toolbox()
const textOf = ({ system, messages }: Prompt) =>
  [system, JSON.stringify(tools), ...messages.map(({ text }) => text)].join('\n')

function addStep(transcript: Transcript, step: number, text: string) {
  const call = { id: String(step), name: 'click', args: { target: `@${step}` } }
  transcript.add({ role: 'assistant', text: '', calls: [call] })
  transcript.add({ role: 'tool', call, text }, { summary: `Open page ${step}`, state: 'ok' })
}

test('a hundred steps fit a small context, with the task, the notes, a correction and the latest page whole', async () => {
  const transcript = new Transcript('The task', { promptTokens: 7000 })
  transcript.addNote('The first price was $12.')
  transcript.addRemark('Only the blue ones.')
  let [previous, rewrites] = ['', 0]
  for (let step = 0; step < 100; step++) {
    const text = `Clicked @${step} "Page ${step}".\n${'some words '.repeat(200)}`
    addStep(transcript, step, text)
    const prompt = await transcript.prompt(tools)
    const whole = textOf(prompt)
    expect(countTokens(whole)).toBeLessThan(5700)
    expect([prompt.messages[0]!.text, prompt.messages.at(-1)!.text]).toEqual(['The task', text])
    expect(whole).toContain('Only the blue ones.')
    if (!whole.startsWith(previous)) rewrites++
    previous = whole
  }
  expect(previous).toContain('The first price was $12.')
  expect(previous).toContain('Open page 80\n')
  expect(rewrites).toBeLessThan(20)
})

test('one result that is too long by itself is cut, and says so', async () => {
  const transcript = new Transcript('The task', { promptTokens: 4000 })
  addStep(transcript, 1, 'many words '.repeat(5000))
  const whole = textOf(await transcript.prompt(tools))
  expect(countTokens(whole)).toBeLessThan(3300)
  expect(whole).toMatch(/dropped to save room\.\)$/)
})

test('an earlier run is recalled without its refs, and with what is unknown marked', async () => {
  const transcript = new Transcript('The task', { promptTokens: 7000 })
  const step = { number: 1, action: 'click', startedAt: 0 }
  await transcript.recall([
    {
      ...step,
      summary: 'Open the cart',
      state: 'ok',
      items: [
        { kind: 'page', version: 1, title: 'Cart', url: '' },
        { kind: 'lines', lines: [{ parts: [{ ref: 4, role: 'button', name: 'Pay $9' }] }] },
      ],
    },
    { ...step, summary: 'Click "Pay $9"', state: 'unknown', items: [] },
  ])
  const told = transcript.messages.map(({ text }) => text).join('\n')
  expect(told).toContain('Click "Pay $9" (interrupted')
  expect(told).toContain('\n[button] "Pay $9"')
})
