import { refOf } from '../support/pages.ts'
import { startScriptedModel, type Seen, type Turn } from '../support/scripted-model.ts'
import type { Site } from '../support/site.ts'
import { test as base } from '../support/window.ts'

export const test = base.extend<{ isLong: boolean }>({ isLong: [false, { option: true }] })

export const letterIn = (text: string) => Number(/letter (\d+)/.exec(text)![1])

/** A site that sends letters, and a model with no memory, which sends one again whenever it is shown the button. */
export async function startLetters(site: Site, before: (seen: Seen) => Promise<void> = async () => {}) {
  const url = site.page(`<title>Letters</title><button>Send</button><p role="status"></p><script>
    document.querySelector('button').onclick = async () => {
      await fetch('/send', { method: 'POST', body: location.search.slice(1) })
      document.querySelector('p').textContent = 'Delivered'
    }</script>`)
  site.route('/send', (_, response) => setTimeout(() => response.end(), 40))
  const turn: Turn = async (seen) => {
    await before(seen)
    const { last, all } = seen
    if (last.includes('Delivered')) return ['finish', { status: 'done', answer: 'Delivered.' }]
    if (/@\d+ \[button\] "Send"/.test(last)) return ['click', { target: refOf(last, 'Send') }]
    return ['navigate', { url: `${url}?${letterIn(all)}` }]
  }
  const model = await startScriptedModel(Array.from({ length: 5000 }, () => turn))
  return {
    modelChoice: { kind: 'server', url: model.url, name: 'scripted' },
    trust: `--trust=${site.url('')}`,
    taskFor: (letter: number) => `Send letter ${letter} at ${url}`,
    timesSent: (letter: number) =>
      site.requests.filter(({ path, body }) => path === '/send' && body === `${letter}`).length,
  }
}
