import { say } from '../../../scripts/setup/output.js'
import { least, samplesTable, target } from '../report.js'
import { inTurn, Samples, timed } from '../samples.js'
import { leaveFor, rest, showNotice } from '../site/in-page.js'
import { ERRAND, startTools } from '../tools/tools.js'

const ROUNDS = 3
/** Unless the repeats are given, a page gets no further round once it has taken this long. */
const PAGE_TIME_MS = 11_000

const TITLES = {
  unchanged: 'Default snapshot, page unchanged',
  changed: 'Default snapshot, page just changed',
  first: 'First snapshot after load',
  opened: 'Navigate and first snapshot',
  whole: 'Whole page, just changed',
  controls: 'Controls only, whole page, just changed',
}

let notices = 0

/**
 * Every kind of snapshot, once.
 * @param {import('../tools/tools.js').Tool} tool
 * @param {string} page
 * @param {string} pagePath
 * @param {Record<keyof typeof TITLES, Samples>} tables
 */
async function measureRound(tool, page, pagePath, tables) {
  const { site, label } = tool
  const url = site.origin + pagePath
  tables.opened.add(page, label, await site.loading(() => timed(() => tool.open(url))))

  // The page reloads itself, so no tool has read it as part of a navigation.
  await site.loading(() => site.evaluate(leaveFor, url))
  await site.evaluate(rest)
  tables.first.add(page, label, await timed(tool.snapshot))
  tables.unchanged.add(page, label, await timed(tool.snapshot))

  for (const [kinds, snapshot] of kindsAfterChange(tool)) {
    const notice = `Notice ${++notices}`
    await site.evaluate(showNotice, notice)
    const sample = await timed(snapshot)
    for (const kind of kinds) {
      if (sample.text.includes(notice)) tables[kind].add(page, label, sample)
      else tables[kind].addFault(page, label, 'missed the change')
    }
  }
  // A page that animates would take time from the next tool.
  await site.loading(() => site.evaluate(leaveFor, '/own/empty'))
}

/**
 * A call that serves two tables is timed once.
 * @param {import('../tools/tools.js').Tool} tool
 */
function kindsAfterChange(tool) {
  const calls = { changed: tool.snapshot, whole: tool.wholePage ?? tool.snapshot, controls: tool.controlsOnly }
  const distinct = [...new Set(Object.values(calls))].filter(Boolean)
  return distinct.map((call) => [Object.keys(calls).filter((kind) => calls[kind] === call), call])
}

/**
 * @param {Record<keyof typeof TITLES, Samples>} tables
 * @param {string[]} peers
 */
function targetsOf({ unchanged, changed, first, whole }, peers) {
  const best = (samples, key) => least(peers.map((peer) => samples.mean(peer)[key]))
  const speed = (name, samples, atLeast) =>
    target(`${name}: speed against the fastest peer`, best(samples, 'ms') / samples.mean(ERRAND).ms, {
      atLeast,
      unit: '×',
    })
  const allTokens = [unchanged, changed, first].flatMap(({ rows }) =>
    Object.values(rows).flatMap((row) => row[ERRAND]?.tokens ?? []),
  )
  const wholeShare = whole.mean(ERRAND).tokens / best(whole, 'tokens')
  return [
    speed(TITLES.unchanged, unchanged, 5),
    speed(TITLES.changed, changed, 5),
    target('Default snapshot: mean tokens', unchanged.mean(ERRAND).tokens, { atMost: 500 }),
    target('Default snapshot: most tokens', Math.max(...allTokens), { atMost: 1000 }),
    speed(TITLES.first, first, 3),
    speed('Whole page', whole, 2),
    target("Whole page: tokens against the smallest peer's", wholeShare, { atMost: 0.4, unit: '×' }),
  ]
}

/** @type {import('../options.js').Measure} */
export async function snapshots({ forms, pages, repeats }) {
  const tools = await startTools(forms, 'mcp')
  const tables = Object.fromEntries(Object.keys(TITLES).map((kind) => [kind, new Samples()]))
  for (const [index, [page, pagePath]] of Object.entries(pages).entries()) {
    say(`  ${page}`)
    // So that a page on which every tool fails still counts in each mean.
    for (const samples of Object.values(tables)) samples.rows[page] = {}
    const stopAt = repeats ? Infinity : performance.now() + PAGE_TIME_MS
    for (let round = 0; round < (repeats ?? ROUNDS) && performance.now() < stopAt; round++) {
      for (const tool of inTurn(tools, index + round))
        await tables.opened.attempt(page, tool.label, () => measureRound(tool, page, pagePath, tables))
    }
  }

  const labels = tools.map(({ label }) => label)
  const withControls = tools.filter((tool) => tool.controlsOnly).map(({ label }) => label)
  return {
    tables: Object.entries(TITLES).map(([kind, title]) =>
      samplesTable(`${title} (ms / tokens)`, tables[kind], kind === 'controls' ? withControls : labels),
    ),
    targets: targetsOf(
      tables,
      labels.filter((label) => label !== ERRAND),
    ),
    data: tables,
  }
}
