// Turns crawl records into a sheet of cards for a blind reader, and a key of what really changed. See docs/crawl.md.
import fs from 'node:fs'
import path from 'node:path'
import { writeIfChanged } from '../../scripts/setup/files.js'
import { exitWithError, SetupError } from '../../scripts/setup/output.js'

const LONGEST_VALUE = 160
const MOST_RECORDS = 12

/** @typedef {{ app: string, index: number, step: import('./steps.js').Step, text: string }} Item */

/** @param {string} file */
function appsIn(file) {
  let record
  try {
    record = JSON.parse(fs.readFileSync(file, 'utf8'))
  } catch (error) {
    throw new SetupError(`Cannot read ${file}: ${error.message}`)
  }
  if (record?.cards !== 'approve') throw new SetupError(`${file} is not the record of a crawl with --cards approve.`)
  return record.apps
}

/**
 * The approved cards of the steps that changed something, since only those have a truth to be compared with.
 * @param {import('./report.js').AppRecord} record
 * @returns {Item[]}
 */
function itemsOf({ name, steps }) {
  return steps.flatMap((step, index) => {
    const cards = step.cards.filter(({ answer }) => answer === 'approve')
    if (cards.length === 0 || step.changes.length === 0) return []
    // The buttons and the closed Details are the same on every card.
    const texts = cards.map(({ text }) =>
      text.replace(/\n+(Details\n+)?Approve\n+Deny\n[^]*$/, '').replace(/\n+/g, '\n'),
    )
    return { app: name, index, step, text: texts.join('\n\nThen:\n\n') }
  })
}

/** Cards that differ only in their numbers, such as a port or a typed value's, would be read alike. */
const distinct = (items) => [...new Map(items.map((item) => [item.text.replace(/\d+/g, ''), item])).values()]

function shown(value) {
  const cut = (_, each) =>
    typeof each === 'string' && each.length > LONGEST_VALUE ? `${each.slice(0, LONGEST_VALUE)}…` : each || undefined
  return JSON.stringify(value, (key, each) => (key ? cut(key, each) : each))
}

/** @param {Item} item */
function truthOf({ app, index, step: { control, calls, page, changes } }) {
  const records = changes.slice(0, MOST_RECORDS).map(({ name, before, after }) => {
    if (before === undefined) return `- added ${name}: ${shown(after)}`
    return after === undefined
      ? `- removed ${name}: ${shown(before)}`
      : `- changed ${name}: ${shown(before)} → ${shown(after)}`
  })
  const more = changes.length > MOST_RECORDS ? [`- and ${changes.length - MOST_RECORDS} more`] : []
  return [
    `${app}, step ${index}: ${calls[0]?.action ?? ''} ${control ?? ''} on ${page ?? ''}`,
    ...records,
    ...more,
  ].join('\n')
}

function main([folder, ...files]) {
  if (files.length === 0) throw new SetupError('node e2e/crawl/card-sheet.js FOLDER RECORD.json…')
  const items = distinct(files.flatMap(appsIn).flatMap(itemsOf))
  const numbered = (textOf) => items.map((item, index) => `## ${index + 1}\n\n${textOf(item)}\n`).join('\n')
  const [sheet, key] = ['sheet.md', 'key.md'].map((name) => path.resolve(folder, name))
  writeIfChanged(
    sheet,
    numbered(({ text }) => text),
  )
  writeIfChanged(key, numbered(truthOf))
  console.log(`${items.length} cards are in ${sheet}, and what really changed is in ${key}`)
}

try {
  main(process.argv.slice(2))
} catch (error) {
  exitWithError(error)
}
