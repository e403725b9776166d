import { shell } from 'electron'
import { hostOf } from '../../../shared/browser/addresses.ts'
import { clip } from '../../../shared/text/strings.ts'
import { originOf } from '../tabs/origins.ts'
import type { Tab } from '../tabs/tab.ts'

/** The browser's own schemes, and those that reach files or run commands. */
const NEVER =
  /^(about|afp|applescript|blob|chrome.*|data|devtools|disks?|file|filesystem|hcp|https?|jar|javascript|mk|ms-(appinstaller|cxh.*|help|its|msdt|officecmd)|nfs|res|search(-ms)?|shell|smb|vbscript|view-source):/i

function isApplicationLink(url: string): boolean {
  return URL.canParse(url) && !NEVER.test(new URL(url).protocol)
}

/** Opens a link such as `mailto:` in its application, if the user agrees. The answer is never remembered. */
export async function offerApplication(tab: Tab, url: string, from = tab.url): Promise<void> {
  if (!tab.isUsers || !isApplicationLink(url) || tab.questions.has('application')) return
  const reply = await tab.questions.ask({ kind: 'application', site: hostOf(originOf(from)), url: clip(url, 300) })
  if (!reply?.agreed) return
  await shell.openExternal(url).catch(() => {
    const message = `No application on this computer opens ${new URL(url).protocol} links.`
    return tab.questions.ask({ kind: 'alert', site: '', message, suggestion: '', isRepeat: false })
  })
}
