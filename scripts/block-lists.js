// Compiles the lists of ads and trackers into out/blocking, so that the app has nothing to parse.
import fs from 'node:fs'
import path from 'node:path'
import { pinnedVersion, readText, root, writeIfChanged } from './setup/files.js'

const LISTS = '@adguard/dnr-rulesets'
const ENGINE = '@ghostery/adblocker'
/** AdGuard's numbers for its Base filter, which includes EasyList, and for its Tracking Protection filter. */
const LIST_IDS = [2, 3]
const CONFIG = { loadGenericCosmeticsFilters: false, enableCompression: true, integrityCheck: false }

const source = path.join(root, 'node_modules', LISTS)
const folder = path.join(root, 'out', 'blocking')
const NOTICE = `lists.bin holds AdGuard's Base and Tracking Protection filters, the first of which includes EasyList.
They are by AdGuard Software Ltd. and the EasyList authors, under the GPL 3.0 in LICENSE.txt.
Their source is the npm package ${LISTS} ${pinnedVersion(LISTS)}.
They were compiled for, and are read by, the npm package ${ENGINE} ${pinnedVersion(ENGINE)}, which is under the MPL 2.0.
`

/** @param {number} id */
function listText(id) {
  const file = path.join(source, 'dist', 'filters', 'declarative', `ruleset_${id}`, `ruleset_${id}.json`)
  return JSON.parse(fs.readFileSync(file, 'utf8'))[0].metadata.rawFilterList
}

/**
 * Errand only stops requests, and rewrites none. A rule that gives named sites a stand-in for a script is kept, since
 * it shows that those sites break without one.
 * @param {import('@ghostery/adblocker').NetworkFilter} filter
 */
function isUsable(filter) {
  if (filter.isRedirect()) return Boolean(filter.domains?.hostnames ?? filter.domains?.entities)
  return !filter.isCSP() && !filter.isRemoveParam() && !filter.isHtmlFilteringRule()
}

/**
 * A list may hide an element, but puts no script or style of its own into a page.
 * @param {import('@ghostery/adblocker').CosmeticFilter} filter
 */
function onlyHides(filter) {
  return !filter.isScriptInject() && !filter.hasCustomStyle() && !filter.isExtended() && !filter.isHtmlFiltering()
}

/** It takes seconds, so it is done again only for other packages or after a change to this file. */
export async function buildBlockLists() {
  const stamp = path.join(folder, '.built-from')
  const inputs = NOTICE + readText(import.meta.filename)
  if (readText(stamp) === inputs) return
  const { FiltersEngine, parseFilters } = await import('@ghostery/adblocker')
  const { networkFilters, cosmeticFilters } = parseFilters(LIST_IDS.map(listText).join('\n'), CONFIG)
  const engine = new FiltersEngine({
    config: CONFIG,
    networkFilters: networkFilters.filter(isUsable),
    cosmeticFilters: cosmeticFilters.filter(onlyHides),
  })
  writeIfChanged(path.join(folder, 'lists.bin'), Buffer.from(engine.serialize()))
  writeIfChanged(path.join(folder, 'LICENSE.txt'), fs.readFileSync(path.join(source, 'LICENSE')))
  writeIfChanged(path.join(folder, 'NOTICE.txt'), NOTICE)
  writeIfChanged(stamp, inputs)
}
