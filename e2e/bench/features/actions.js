// The actions that the comparison with peers leaves out, through MCP and the CLI.
import fs from 'node:fs'
import path from 'node:path'
import { load } from '../load.js'
import { connectMcp } from '../tools/interfaces.js'
import { longText, pagedOrders, report, times, virtualList, workbench } from './inputs.js'
import { requireMatch, SIZES } from './timings.js'

const { BIN, createInstance } = await load('e2e/support/errand.ts')
const { startSite } = await load('e2e/support/site.ts')

const AMOUNTS = {
  small: { rows: 50, pages: 2, virtualRows: 50, pdfPages: 1, characters: 100, bytes: 1000, calls: 5 },
  large: { rows: 5000, pages: 40, virtualRows: 2000, pdfPages: 300, characters: 100_000, bytes: 50e6, calls: 50 },
}

/**
 * Each case is its row's name, the action with its arguments, what the reply must hold, and the calls that lead up to it.
 * @typedef {[row: string, action: string, args: object, reply: RegExp, before?: [string, object][]]} Case
 */

/** @returns {Case[]} */
const readingCases = ({ rows, bench }) => [
  ['find', 'find', { text: `Order ${rows}` }, /1 match/],
  ['read', 'read', {}, /Order 1\b/],
  ['extract', 'extract', {}, new RegExp(`^${rows} rows`)],
  ['extract as CSV', 'extract', { format: 'csv' }, /\.csv/],
  ['get-ref', 'get-ref', { target: 'tbody tr:last-child button' }, /loc=/],
  ['find-best', 'find-best', { intent: `click Refund in the row for Order ${rows}` }, /Refund/],
  ['screenshot', 'screenshot', {}, /Screenshot|\.png/],
  ['screenshot --refs', 'screenshot', { refs: true }, /Screenshot|\.png/],
  ['screenshot of an element', 'screenshot', { target: '#help' }, /Screenshot|\.png/],
  ['screenshot --full', 'screenshot', { full: true }, /Screenshot|\.png/],
  ['wait for text on screen', 'wait', { text: 'Ready' }, /over/],
  ['wait for text at the end', 'wait', { text: 'The end' }, /over/],
  ['tabs, switching', 'tabs', { index: 1 }, /Orders/, [['tabs', { url: bench }]]],
]

/** @returns {Case[]} */
const pagingCases = ({ pages, virtualRows, paged, virtual, pdf, download }) => [
  [
    'extract --all, a pager',
    'extract',
    { all: true },
    new RegExp(`^${pages * 25} rows`),
    [['navigate', { url: paged }]],
  ],
  [
    'extract --all, a virtual list',
    'extract',
    { all: true },
    new RegExp(`^${virtualRows} rows`),
    [['navigate', { url: virtual }]],
  ],
  ['read a PDF', 'read', {}, /## Page 1/, [['navigate', { url: pdf }]]],
  ['download', 'navigate', { url: download, download: true }, /\.bin/],
]

/** @returns {Case[]} */
const actingCases = ({ rows, characters, calls, file }) => [
  ['hover', 'hover', { target: '#help' }, /A tip/],
  ['check', 'check', { target: '#gift' }, /checked/i],
  ['select', 'select', { target: '#town', text: `Town ${rows}` }, /Selected/],
  ['scroll', 'scroll', { direction: 'bottom' }, /bottom/],
  ['press', 'press', { key: 'ArrowRight', target: '#volume' }, /Pressed/],
  ['fill with long text', 'fill', { target: '#notes', text: longText(characters) }, /Filled/],
  ['drag', 'drag', { target: '#card', to: '#tray' }, /Dropped/],
  ['upload', 'upload', { target: '#receipt', files: [file] }, /Attached/],
  ['dialog', 'dialog', { text: 'May' }, /Named May/, [['click', { target: '#rename' }]]],
  ['act', 'act', { intent: 'click Sort' }, /Sorted/],
  [
    'batch of fills',
    'batch',
    { actions: times(calls, (index) => ({ action: 'fill', target: '#notes', text: `${index}` })) },
    /Filled/,
  ],
]

function serveInputs(site, folder, size) {
  const amounts = AMOUNTS[size]
  const serve = (name, type, bodyFor) =>
    site.route(`/${size}/${name}`, ({ url }, response) =>
      response.writeHead(200, { 'content-type': type }).end(bodyFor(url)),
    )
  const [bytes, pdf, file] = [Buffer.alloc(amounts.bytes), report(amounts.pdfPages), path.join(folder, `${size}.bin`)]
  fs.writeFileSync(file, bytes)
  return {
    ...amounts,
    file,
    bench: site.page(workbench(amounts.rows)),
    virtual: site.page(virtualList(amounts.virtualRows)),
    paged: serve('paged', 'text/html', (url) => pagedOrders(Number(url.split('=')[1] ?? 1), amounts.pages)),
    pdf: serve('report.pdf', 'application/pdf', () => pdf),
    download: serve('archive.bin', 'application/octet-stream', () => bytes),
  }
}

function flagsOf(args) {
  return Object.entries(args).flatMap(([name, value]) => {
    if (value === true) return `--${name}`
    return [`--${name}`, name === 'actions' ? JSON.stringify(value) : String(value)]
  })
}

/** Gives a command's output, or throws what it complained of. */
export async function outputOf(errand, args, input) {
  const { code, stdout, stderr } = await errand.cli(args, input)
  if (code !== 0) throw new Error(stdout + stderr)
  return stdout
}

/** Each call gets a page that has just loaded, so that none gains from what an earlier one has read. */
async function timeCases(timings, casesFor, { startsOnBench = true } = {}) {
  const [errand, site] = [createInstance(), await startSite()]
  let mcp
  try {
    await errand.serve(['--headless', '--trust', site.origins[0]])
    mcp = await connectMcp([process.execPath, BIN, 'mcp'], { cwd: errand.folder, env: errand.env })
    const ways = {
      MCP: (action, args) => mcp.call(`browser_${action.replace('-', '_')}`, args),
      CLI: (action, args) => outputOf(errand, [action, ...flagsOf(args)]),
    }
    const inputs = Object.fromEntries(SIZES.map((size) => [size, serveInputs(site, errand.folder, size)]))
    for (const _ of timings.rounds)
      for (const [way, call] of Object.entries(ways))
        for (const size of SIZES)
          for (const [row, action, args, reply, before = []] of casesFor(inputs[size])) {
            const prepare = async () => {
              await ways.MCP('navigate', { url: inputs[startsOnBench ? size : 'small'].bench })
              for (const step of before) await ways.MCP(...step)
            }
            const work = async () => requireMatch(await call(action, args), reply)
            await timings.measure(errand, row, `${way}, ${size}`, work, prepare)
            if (action === 'tabs' && timings.wants(row)) await ways.MCP('tabs', { index: 2, close: true })
          }
  } finally {
    await mcp?.close()
    site.close()
    await errand.dispose()
  }
}

export const reading = (timings) => timeCases(timings, readingCases)
export const paging = (timings) => timeCases(timings, pagingCases, { startsOnBench: false })
export const acting = (timings) => timeCases(timings, actingCases)
