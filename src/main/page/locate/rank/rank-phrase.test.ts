import { expect, test } from 'vitest'
import type { Candidate } from '../../../../shared/page/candidates.ts'
import { rankByPhrase } from './rank-phrase.ts'

test.each([
  ['NP-2207.csv…', ['NP-22071.csv (~9 B)', 'NP-2207.csv (~28 B)', 'Old NP-2207.csv'], 'NP-2207.csv (~28 B)'],
  ['Invoice … PDF', ['Invoice 7 CSV', 'Invoice 7 PDF'], 'Invoice 7 PDF'],
  ['… unread', ['unread first', '12 unread'], '12 unread'],
  ['Save as…', ['Save as template', 'Save as…'], 'Save as…'],
  ['Invoice …', ['Invoice 7', 'Invoice 8'], undefined],
  ['Delete…', ['Delete all'], undefined],
  ['…', ['Delete'], undefined],
])('the quoted name %s among %j', (name, labels, meant) => {
  const links = labels.map((label) => ({ role: 'link', name: label, aliases: [], keys: [] }) as unknown as Candidate)
  const { verdict, ranked } = rankByPhrase({ name, quoted: true }, 'click', links)
  expect(verdict === 'clear' ? ranked[0]!.candidate.name : undefined).toBe(meant)
})
