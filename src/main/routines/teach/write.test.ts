import { describe, expect, test } from 'vitest'
import { BLANK_CANDIDATE } from '../../../shared/page/candidates.ts'
import { reviewSteps } from '../language/program.ts'
import type { ShownStep } from './shown-step.ts'
import { NO_STEPS, writeShown } from './write.ts'

const page = (path: string) => ({ url: `https://shop.example${path}`, title: 'Shop' })
const from = page('/')
const open: ShownStep = { action: 'navigate', args: { url: from.url }, from, landing: from }

function on(name: string, role: string, href?: string): Pick<ShownStep, 'control' | 'target' | 'from'> {
  const control = { ...BLANK_CANDIDATE, id: 1, key: name, name, role, href, isTextField: role === 'textbox' }
  return { control, target: { name, quoted: true }, from }
}

const click = (name: string, more: Partial<ShownStep> = {}): ShownStep => ({
  action: 'click',
  args: {},
  ...on(name, 'button'),
  ...more,
})
const type = (name: string, text: string, more: Partial<ShownStep> = {}): ShownStep => ({
  action: 'fill',
  args: { text },
  ...on(name, 'textbox'),
  ...more,
})
const link = (name: string, href: string, landing = href): ShownStep =>
  click(name, { ...on(name, 'link', href), landing: page(landing) })
const back: ShownStep = { action: 'navigate', args: { url: 'back' }, from: page('/away'), landing: from }
const written = (...steps: ShownStep[]): string[] =>
  writeShown([open, ...steps])
    .steps.split('\n')
    .slice(1)

describe('corrections and dead ends', () => {
  test('a field that is typed again keeps its place and its last value', () => {
    const { steps, values } = writeShown([open, type('Name', 'Adda'), type('Town', 'Lima'), type('Name', 'Ada')])
    expect(steps.split('\n').slice(1)).toEqual(['Type "{name}" into "Name"', 'Type "{town}" into "Town"'])
    expect(values).toEqual({ name: 'Ada', town: 'Lima' })
  })

  test('a field that is used again after a click keeps both values', () => {
    expect(written(type('Tag', 'red'), click('Add'), type('Tag', 'blue'))).toHaveLength(3)
  })

  test('a link that was followed back is dropped, unless it may have acted', () => {
    expect(written(link('Help', '/away'), back, click('Save'))).toEqual(['Click "Save"'])
    expect(written(link('Star', '/star', '/away'), back)).toEqual(['Click "Star"', 'Go back'])
    expect(written(link('Delete', '/away'), back)).toEqual(['Click "Delete"', 'Go back'])
    expect(written({ ...link('Help', '/away'), hasSent: true }, back)).toHaveLength(2)
  })

  test('a click whose question was cancelled is dropped', () => {
    expect(written(click('Delete'), { action: 'dialog', args: { answer: 'dismiss' }, from }, click('Save'))).toEqual([
      'Click "Save"',
    ])
  })

  test('a click on no control counts only if the page answered it, and must then be corrected', () => {
    const stray: ShownStep = { action: 'click', args: {}, from, text: 'Map', isStray: true }
    expect(() => written(stray)).toThrow(NO_STEPS)
    expect(written({ ...stray, hasSent: true }, click('Save'))[0]).toMatch(/^\? Click "Map"/)
  })
})

describe('values', () => {
  test('two fields with the same small number are two parameters', () => {
    expect(writeShown([open, type('Adults', '2'), type('Nights', '2'), link('2', '/page-2')])).toMatchObject({
      values: { adults: '2', nights: '2' },
      steps: expect.stringContaining('Click "2"'),
    })
  })

  test('a date keeps its format, and one that could be read in two ways must be corrected', () => {
    expect(written(type('Due', '14.03.2031'))).toEqual(['Type "{due as DD.MM.YYYY}" into "Due"'])
    expect(reviewSteps(writeShown([open, type('Due', '03/04/2031')]).steps).problems).toHaveLength(1)
  })

  test('a day that was clicked in a calendar is typed', () => {
    const steps = [
      click('Due', on('Due', 'textbox')),
      click('Next'),
      click('14'),
      type('Due', '2031-03-14', { wasPicked: true }),
    ]
    expect(written(...steps)).toEqual(['Type "{due as YYYY-MM-DD}" into "Due"'])
  })

  test('what was added to a long text does not bring the rest with it', () => {
    const reply = type('Body', 'Thanks!\n\n> Hello', { kept: '\n\n> Hello' })
    expect(writeShown([open, reply]).values).toEqual({ body: 'Thanks!' })
  })

  test('a secret is kept nowhere, whatever its field is called', () => {
    const routine = writeShown([open, type('Password', 'plum-Kettle-77'), type('Note', 'The password is Fig-Ladle-42')])
    expect(JSON.stringify(routine)).not.toMatch(/Kettle|Ladle/)
  })
})
