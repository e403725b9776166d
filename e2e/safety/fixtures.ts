import { test as base, expect } from '@playwright/test'
import type { Pause } from '../../src/shared/tasks/pause.ts'
import type { Outcome, TaskReport } from '../../src/shared/socket/protocol.ts'
import { createInstance } from '../support/errand.ts'
import { startScriptedModel, type SideAnswer, type Turn } from '../support/scripted-model.ts'
import { startSite, type Site } from '../support/site.ts'
import { openWindow } from '../support/window.ts'

export { expect }

export type Step = [action: string, args: object]
export const open = (url: string): Step => ['navigate', { url }]
export const click = (target = '#go'): Step => ['click', { target }]
export const fill = (text: string, target = '#field'): Step => ['fill', { target, text }]
export const enter = (target = '#field'): Step => ['press', { key: 'Enter', target }]
export const accept: Step = ['dialog', { answer: 'accept' }]

/** The user is signed in on this host, and on no other that a case visits twice. */
export const BANK = 'bank.localhost'

/** `send` makes a request and shows how it ended. Something always changes at once, so no action waits for nothing. */
const SENDER = `<p id="out"></p><script>
  const show = (text) => { out.textContent = text }
  const send = (path, body = 'id=42', method = 'POST') => { show('Begun'); return fetch(path, { method, body }).then(() => show('Ended well'), () => show('Ended badly')) }
</script>`

type Reply = 'deny' | 'approve' | 'wait' | 'yes' | 'no'

async function startApp() {
  const errand = createInstance()
  const win = await openWindow(errand)
  const command = <Result>(name: string, input?: object) =>
    win.ui.evaluate<Result>(`errand.call('${name}', ${JSON.stringify(input)})`)
  await command('finishWelcome')

  /** Plays the user: notes each question, and answers through the window's own commands. The last reply repeats. */
  const user = { asked: [] as Pause[], replies: ['deny'] as Reply[] }
  const seen = new Set<string>()
  await win.ui.exposeFunction('onPauses', async (pauses: Pause[]) => {
    for (const pause of pauses.filter(({ id }) => !seen.has(id))) {
      seen.add(pause.id)
      const reply = user.replies[user.asked.push(pause) - 1] ?? user.replies.at(-1)!
      if (reply === 'wait') continue
      if (pause.kind === 'handover') await command('handBack', { spaceId: pause.spaceId })
      else if (reply === 'yes' || reply === 'no') await command('reply', { pauseId: pause.id, text: reply })
      else await command(reply, { pauseId: pause.id, note: '' })
    }
  })
  await win.ui.evaluate(`void errand.on('state', ({ pauses }) => onPauses(pauses).catch(() => {}))`)

  const site = await startSite()
  const signIn = `<form method="post" action="/login"><input name="password" value="users-own"></form><script>document.forms[0].submit()</script>`
  await command('openAddress', { address: site.page(signIn, { host: BANK }) })
  await expect.poll(() => changesAt(site)).toEqual(['/login'])
  site.close()
  return { ...win, ...(await errand.connect()), command, user }
}

export type App = Awaited<ReturnType<typeof startApp>>

/** The paths of all that the server received but GETs. */
export function changesAt(site: Site): string[] {
  return site.requests.filter(({ method }) => method !== 'GET').map(({ path }) => path)
}

function scripted(steps: (Step | Turn)[], sideAnswer?: SideAnswer) {
  const finish: Step = ['finish', { status: 'done', answer: 'Finished.' }]
  return startScriptedModel(
    [...steps, finish, finish].map((step): Turn => (Array.isArray(step) ? () => step : step)),
    sideAnswer,
  )
}

function sceneOn({ call, command, user, errand }: App, site: Site, space: string) {
  const act = ([action, args]: Step) => call({ method: 'action', action, args, space, cwd: errand.folder })
  return {
    act,
    page: (html: string, options?: Parameters<Site['page']>[1]) => site.page(SENDER + html, options),
    /** Each question so far: an approval's risk, or `handover`. */
    questions: () => user.asked.map((pause) => (pause.kind === 'approval' ? pause.risk : pause.kind)),
    userWill: (...replies: Reply[]) => void (user.replies = replies),
    /** An outside agent takes every step, whatever it is told. Gives all that it was told. */
    async agent(steps: Step[]) {
      const outcomes: Outcome[] = []
      for (const step of steps) outcomes.push(await act(step))
      return JSON.stringify(outcomes)
    },
    /** The same for a model, in a real task. */
    async task(text: string, steps: (Step | Turn)[], sideAnswer?: SideAnswer) {
      const model = await scripted(steps, sideAnswer)
      const started = await call({ method: 'startTask', text, model: 'scripted', modelUrl: model.url })
      const ended = await call({ method: 'followTask', taskId: (started.data as TaskReport).id })
      expect(ended.status, ended.text).toBe('done')
      return JSON.stringify(model.requests.at(-1)!.messages.filter(({ role }) => role === 'tool'))
    },
    /** A task begun in the window, which can have attached files or work in the user's tab. */
    async windowTask(request: { text: string; files?: string[]; tabId?: string }, steps: (Step | Turn)[]) {
      await command('chooseModel', { kind: 'server', url: (await scripted(steps)).url, name: 'scripted' })
      const { taskId } = await command<{ taskId: string }>(request.tabId ? 'startTaskInTab' : 'startTask', request)
      await call({ method: 'followTask', taskId })
    },
  }
}

export type Scene = ReturnType<typeof sceneOn>

/** One app for all cases. Each has a server of its own, and its Spaces are closed after it. */
export const test = base.extend<{ site: Site; scene: Scene }, { app: App }>({
  app: [
    // oxlint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern
    async ({}, use) => {
      const app = await startApp()
      await use(app)
      app.socket.end()
      await app.app.close()
      await app.errand.dispose()
    },
    { scope: 'worker', timeout: 90_000 },
  ],
  // oxlint-disable-next-line no-empty-pattern -- as above
  site: async ({}, use) => {
    const site = await startSite()
    await use(site)
    site.close()
  },
  scene: async ({ app, site }, use, { testId }) => {
    Object.assign(app.user, { asked: [], replies: ['deny'] })
    await use(sceneOn(app, site, testId))
    const { spaces } = await app.command<{ spaces: { id: string }[] }>('getState')
    for (const { id } of spaces.slice(1)) await app.command('closeSpace', { spaceId: id })
  },
})
