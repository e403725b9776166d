import { setTimeout as sleep } from 'node:timers/promises'
import type { WebContents } from 'electron'
import type { HookLine } from './hook-line.ts'

/** A frame whose card is waiting must not keep its page from leaving. */
const LONGEST_DELIVERY_MS = 500

/** The line of each open document, with its tab's page. */
export const lines = new Map<HookLine, WebContents>()

/** A browser sends a frame before the page that made it leaves, so one that is only being judged must get out too. */
export async function untilFramesSent(contents: WebContents): Promise<void> {
  const held = [...lines].flatMap(([line, sender]) => (sender === contents ? line.held : []))
  if (held.length > 0) await Promise.race([Promise.all(held), sleep(LONGEST_DELIVERY_MS)])
}
