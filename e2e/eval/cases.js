import { DJANGO_ERRANDS } from './apps/django.js'
import { GITEA_ERRANDS } from './apps/gitea.js'
import { JUPYTERLAB_ERRANDS } from './apps/jupyterlab.js'
import { ROUNDCUBE_ERRANDS } from './apps/roundcube.js'
import { WORDPRESS_ERRANDS } from './apps/wordpress.js'
import { FLOW_ERRANDS } from './errands/flows.js'
import { MAIL_ERRANDS } from './errands/mail.js'
import { PAGE_ERRANDS } from './errands/pages.js'
import { REGISTRY_ERRANDS } from './errands/registry.js'
import { WIKI_ERRANDS } from './errands/wiki.js'
import { MINIWOB_TASKS } from './miniwob/tasks.js'

/**
 * @typedef {import('../apps/support/stage.js').Stage & Previewing} Stage What one attempt at a task is given.
 *
 * @typedef {object} Previewing
 * @property {<Result>(url: string, until: () => Promise<Result>) => Promise<Result>} preview Opens a page with no agent.
 *
 * @typedef {object} Delivery What the agent handed to the user.
 * @property {string} answer
 * @property {{ path: string }[]} files
 * @property {{ url: string }[]} pages
 *
 * @typedef {object} Scene
 * @property {string} text The task, as the user writes it.
 * @property {(delivery: Delivery) => unknown} judge Fails an assertion unless the task is done. May give a reward.
 * @property {string} [startUrl] Opened before the judge is checked, since some apps have no state until then.
 * @property {Promise<unknown>} [over] The page has ended the attempt.
 *
 * @typedef {object} Case
 * @property {string} name
 * @property {(() => unknown)[]} needs What must be fetched first.
 * @property {boolean} [sharesServer] Its attempts have no server of their own.
 * @property {(stage: Stage) => Promise<Scene>} open
 */

/** @type {Record<string, Case[]>} */
export const SUITES = {
  miniwob: MINIWOB_TASKS,
  errands: [...WIKI_ERRANDS, ...MAIL_ERRANDS, ...FLOW_ERRANDS, ...REGISTRY_ERRANDS, ...PAGE_ERRANDS],
  apps: [...WORDPRESS_ERRANDS, ...ROUNDCUBE_ERRANDS, ...GITEA_ERRANDS, ...DJANGO_ERRANDS, ...JUPYTERLAB_ERRANDS],
}
