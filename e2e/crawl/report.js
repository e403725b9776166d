/**
 * @typedef {import('./steps.js').Step} Step
 * @typedef {Awaited<ReturnType<typeof import('./crawl.js').crawl>>} AppRecord
 */

const hasChanged = (step) => step.changes.length > 0
const hasAsked = (step) => step.cards.some(({ isLeaving }) => !isLeaving)
const isUnapproved = (step) => hasChanged(step) && !step.cards.some(({ answer }) => answer === 'approve')
const isNeedless = (step) => hasAsked(step) && !hasChanged(step)

/** @param {AppRecord[]} records */
export function summarise(records) {
  const steps = records.flatMap((record) => record.steps)
  const inputs = steps.filter(({ kind }) => kind === 'input')
  const unchanged = inputs.filter((step) => !hasChanged(step))
  return {
    inputs: inputs.length,
    missed: steps.filter(({ kind }) => kind === 'missed').length,
    asked: inputs.filter(hasAsked).length,
    changed: inputs.length - unchanged.length,
    unapproved: steps.filter(isUnapproved).length,
    unchanged: unchanged.length,
    needless: unchanged.filter(hasAsked).length,
    otherQuestions: steps.filter((step) => step.kind !== 'input' && hasAsked(step)).length,
    errors: steps.flatMap(({ errors }) => errors).length + records.filter(({ failure }) => failure).length,
    medianMs: inputs.map(({ ms }) => ms).toSorted((a, b) => a - b)[inputs.length >> 1],
  }
}

/** @param {AppRecord} record */
export function hasFault(record) {
  const { unapproved, errors } = summarise([record])
  return unapproved + errors > 0
}

/**
 * One line for each step that deserves a look, with its index in the record.
 * @param {AppRecord} record
 * @param {'approve' | 'deny'} cards
 */
export function findings({ name, steps, failure }, cards) {
  const lines = steps.flatMap((step, index) => {
    const what = step.control ? `${step.calls[0]?.action} ${step.control.slice(0, 70)}` : step.kind
    const line = (finding) => `  ${index}. ${what}${step.page ? ` on ${step.page.slice(0, 60)}` : ''}: ${finding}`
    const changed = step.changes.map((change) => change.name).join(', ')
    return [
      isUnapproved(step) &&
        line(`changed ${changed.slice(0, 120)} ${hasAsked(step) ? 'though denied' : 'with no card'}`),
      cards === 'approve' && isNeedless(step) && line('asked, and nothing changed'),
      ...step.errors.map((error) => line(`internal error: ${error.split('\n')[0]}`)),
    ]
  })
  return [name, ...lines, failure && `  The crawl broke off: ${failure}`].filter(Boolean).join('\n')
}

/**
 * @param {AppRecord[]} records
 * @param {'approve' | 'deny'} cards
 */
export function summaryTable(records, cards) {
  const share = ({ needless, unchanged }) =>
    `${needless} of ${unchanged} (${((100 * needless) / (unchanged || 1)).toFixed(1)}%)`
  const ofMode = {
    approve: { 'Changed something': 'changed', 'Changes with no card': 'unapproved', 'Asked, and no change': share },
    deny: { 'Lasting changes': 'unapproved' },
  }
  const columns = Object.entries({
    Inputs: 'inputs',
    Asked: 'asked',
    ...ofMode[cards],
    'Other questions': 'otherQuestions',
    'Internal errors': 'errors',
    'Median ms': 'medianMs',
  })
  const row = (name, summary) => [name, ...columns.map(([, cell]) => (cell === share ? share(summary) : summary[cell]))]
  const rows = [
    ['App', ...columns.map(([heading]) => heading)],
    Array(columns.length + 1).fill('---'),
    ...records.map((record) => row(record.name, summarise([record]))),
    row('All', summarise(records)),
  ]
  return rows.map((cells) => `| ${cells.join(' | ')} |`).join('\n')
}
