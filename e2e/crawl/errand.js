// The built app with its window and default settings, driven over its socket as by an outside agent.
import path from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { readText } from '../../scripts/setup/files.js'
import { load } from '../bench/load.js'
import { answerCards } from './cards.js'

const { createInstance } = await load('e2e/support/errand.ts')
const { openWindow } = await load('e2e/support/window.ts')

const ANSWER_MS = 120_000
const NO_NAMES = '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1'
/** A link in a frame can get past `stayOnOrigin`. It then fails to load, which is no fault of Errand's. */
const LEFT_THE_APP = /Failed to load URL.*ERR_NAME_NOT_RESOLVED/
/** What a program's own failure sounds like, as opposed to a message that was written for an agent. */
const RAW_ERROR =
  /\b(Type|Reference|Range|Syntax)Error\b|Cannot (read|set) propert|is not (a function|iterable|defined)|Protocol error|Object has been destroyed/

/** Runs in each page. A snapshot does not show where a link goes, so links to other sites are made to do nothing. */
function stayOnOrigin() {
  if (!origin.startsWith('http:')) return
  const leaves = (url) => !/^(javascript|blob|data|about):/.test(url) && new URL(url, location.href).origin !== origin
  const open = window.open.bind(window)
  window.open = (url = '', ...rest) => (leaves(url) ? null : open(url, ...rest))
  const onClick = (event) => {
    if (event.composedPath().some((node) => node instanceof HTMLAnchorElement && leaves(node.href)))
      event.preventDefault()
  }
  addEventListener('click', onClick, true)
}

/**
 * @param {import('../apps/support/stage.js').Stage} stage
 * @param {'approve' | 'deny'} answer
 */
export async function openErrand({ onClose }, answer) {
  const instance = createInstance({ ERRAND_LOCAL_SERVERS: '', ERRAND_LATEST_RELEASE: 'data:application/json,{}' })
  onClose(instance.dispose)
  const { app, ui } = await openWindow(instance, {}, [NO_NAMES])
  onClose(() => app.close())
  await ui.waitForFunction(() => 'errand' in window)
  await ui.evaluate(() => window.errand.call('finishWelcome'))
  await app.context().addInitScript(stayOnOrigin)
  const user = await answerCards(ui, answer)
  const { socket, call } = await instance.connect()
  socket.on('error', () => {})
  onClose(() => socket.destroy())

  const errors = []
  ui.on('pageerror', (error) => errors.push(`In the window: ${error.stack}`))
  let loggedLength = 0

  return {
    user,
    /** @returns {Promise<import('../../src/shared/socket/protocol.ts').Outcome>} */
    async act(action, args = {}) {
      const outcome = await Promise.race([
        call({ method: 'action', action, args, cwd: instance.folder }),
        sleep(ANSWER_MS, undefined, { ref: false }),
      ])
      if (!outcome) throw new Error(`Errand did not answer ${action} ${JSON.stringify(args)}.`)
      // A failure comes first. The lines after it may show the app's own errors, as a notebook's output does.
      const ownWords =
        outcome.status === 'done'
          ? (/^The input was sent, but.*/m.exec(outcome.text)?.[0] ?? '')
          : outcome.text.split('\n')[0]
      if (RAW_ERROR.test(ownWords)) errors.push(`${action}: ${outcome.text}`)
      return outcome
    },
    tabs: () => app.context().pages(),
    closeSpace: () => call({ method: 'closeSpace' }),
    /** Errand's internal errors since the last call, from its answers, its window and its log. */
    takeErrors() {
      const log = readText(path.join(instance.home, 'errand.log')) ?? ''
      const entries = log.slice(loggedLength).split(/^(?=\[\d{4}-)/m)
      loggedLength = log.length
      return [...errors.splice(0), ...entries.filter((entry) => entry.includes('[error]') && !LEFT_THE_APP.test(entry))]
    },
  }
}

/** @typedef {Awaited<ReturnType<typeof openErrand>>} Errand */
