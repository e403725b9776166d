import { setTimeout as sleep } from 'node:timers/promises'
import { readLimits } from '../limits/reading/rules.ts'
import type { Effect } from '../policy/effect.ts'
import { judge } from '../policy/judge.ts'
import { contentOf } from '../policy/messages/content.ts'
import { signOf } from '../policy/messages/signs/of-message.ts'
import { registrableDomain } from '../limits/sites.ts'

const PAUSE_MS = 50
const ADDRESS = 'https://example.com/'
// A pattern is compiled again once it has been used, and again for text beyond Latin-1.
const LABELS = ['Show more', 'Next step', 'Save changes', 'Другое', '其他']

/** Judges a few made-up things, so that the first action does not wait for patterns to compile. It yields between them. */
export async function warmUp(): Promise<void> {
  const limits = readLimits("Don't archive anything. Pause before sending.")
  for (const label of LABELS) {
    await sleep(PAUSE_MS)
    const effect: Effect = { gesture: 'activate', role: 'button', url: ADDRESS, labels: [label], context: label }
    judge(effect, limits)
    const content = contentOf({
      channel: 'fetch',
      method: 'POST',
      url: `${ADDRESS}items`,
      body: JSON.stringify({ label }),
    })
    signOf(content, { passwords: [], texts: [] })
    registrableDomain(ADDRESS)
  }
}
