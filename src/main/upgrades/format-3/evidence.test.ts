import { expect, test } from 'vitest'
import { withEvidenceContent } from './evidence.ts'

test.each([
  [
    ['1'],
    '|A|B|C|\n|1||x\\|y|',
    [
      { name: 'A', text: '1' },
      { name: 'C', text: 'x|y' },
    ],
  ],
  [['1'], '|Total|1|', [{ text: 'Total' }, { text: '1' }]],
  [['1'], '## Order 1', 'Order 1'],
  [[], '|A|B|\n|1|2|', '|A|B|\n|1|2|'],
])('a released excerpt for %j, %j, is kept and gains its content', (values, excerpt, content) => {
  const result = { answer: '1', evidence: [{ values, excerpt, step: 2 }] }
  expect(withEvidenceContent({ type: 'ended', result })).toEqual({
    type: 'ended',
    result: { answer: '1', evidence: [{ values, excerpt, step: 2, content }] },
  })
})
