import { spawn } from 'node:child_process'
import { randomBytes } from 'node:crypto'
import { mkdtempSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import type { Writable } from 'node:stream'
import { text } from 'node:stream/consumers'

export interface VirtualDisplay {
  env: { DISPLAY: string; XAUTHORITY: string }
  /** The display lasts until every process that holds this pipe has closed it or ended, however that happens. */
  lifeline: Writable
}

// Xvfb picks a free number and writes it when it is ready. Loading GLX, which the app does not use, is half of its start.
const RUN_XVFB = `
Xvfb -displayfd 3 -auth "$1/authority" -nolisten tcp -extension GLX -screen 0 1920x1080x24 3>&1 >&2 &
exec >&-
read -r _
kill $!
rm -r "$1"`

/** An X authority file with one secret for any display. Without one, other users could watch the screen. */
function authority(): Buffer {
  const field = (bytes: Buffer): Buffer => Buffer.concat([Buffer.of(0, bytes.length), bytes])
  const [anyFamily, blank] = [Buffer.of(0xff, 0xff), Buffer.of()]
  return Buffer.concat([anyFamily, ...[blank, blank, Buffer.from('MIT-MAGIC-COOKIE-1'), randomBytes(16)].map(field)])
}

/** Unlike `xvfb-run`, this leaves the app as the caller's own child, and keeps Ctrl+C from ending the display first. */
export async function startVirtualDisplay(log: number): Promise<VirtualDisplay> {
  const folder = mkdtempSync(join(tmpdir(), 'errand-display-'))
  const XAUTHORITY = join(folder, 'authority')
  writeFileSync(XAUTHORITY, authority(), { mode: 0o600 })
  const shell = spawn('/bin/sh', ['-c', RUN_XVFB, 'sh', folder], {
    cwd: '/',
    detached: true,
    stdio: ['pipe', 'pipe', log],
  })
  shell.unref()
  const lifeline = shell.stdin!
  // Read to the end: Xvfb writes the number and its newline apart, and dies if the pipe closes between them.
  const number = (await text(shell.stdout!)).trim()
  if (number) return { env: { DISPLAY: `:${number}`, XAUTHORITY }, lifeline }
  lifeline.destroy()
  throw new Error('There is no display, and Xvfb did not start. Install the xvfb package, or run "errand doctor".')
}
