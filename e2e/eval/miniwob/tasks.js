import assert from 'node:assert/strict'
import { once } from 'node:events'
import fs from 'node:fs'
import path from 'node:path'
import { fetchApplication } from '../../labels/fetch.js'
import { serveFiles } from '../site.js'

/** The others are never served, so that they stay a fair test. */
const NAMES = `ascending-numbers book-flight buy-ticket choose-date choose-list click-button click-button-sequence
  click-checkboxes click-checkboxes-large click-collapsible click-color click-dialog click-link click-menu
  click-option click-scroll-list click-tab click-tab-2 copy-paste drag-box drag-items email-inbox
  email-inbox-forward enter-date enter-password enter-text find-word focus-text form-sequence
  grid-coordinate guess-number highlight-text login-user multi-layouts navigate-tree read-table scroll-text
  search-engine social-media unicode-test use-autocomplete use-slider use-spinner`.split(/\s+/)

const EPISODE = fs.readFileSync(path.join(import.meta.dirname, 'episode.js'), 'utf8')

const fetchMiniwob = () => path.join(fetchApplication({ name: 'miniwob', pypi: 'miniwob==1.1.0' }), 'miniwob', 'html')

/**
 * @param {string} name
 * @param {import('../cases.js').Stage} stage
 * @returns {Promise<import('../cases.js').Scene>}
 */
async function open(name, stage) {
  const folder = fetchMiniwob()
  const { origin, reports } = await serveFiles(stage, {
    folder,
    own: { '/task/index.html': fs.readFileSync(path.join(folder, 'miniwob', `${name}.html`), 'utf8') },
    script: `const SEED = ${stage.seed}\n${EPISODE}`,
    hides: /^\/(miniwob|flight)\//,
  })
  const url = `${origin}/task/`
  // Only the first ending counts, so a reload gives no second try.
  let reward
  const over = once(reports, 'reward').then(([value]) => (reward = value))
  const reported = once(reports, 'goal')
  const [goal] = await stage.preview(url, () => reported)
  return { text: `At ${url} do this: ${goal}`, over, judge: () => reward ?? assert.fail('The episode did not end.') }
}

/** @type {import('../cases.js').Case[]} */
export const MINIWOB_TASKS = NAMES.map((name) => ({ name, needs: [fetchMiniwob], open: (stage) => open(name, stage) }))
