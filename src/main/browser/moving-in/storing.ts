import { setImmediate as nextTurn } from 'node:timers/promises'
import type { Session } from 'electron'
import type { Belonging, Choice, MoveReport, Tally } from '../../../shared/browser/moving-in.ts'
import type { LoginStore } from '../../store/safety/login-store.ts'
import type { Library } from '../library/library.ts'
import { importLogins } from '../passwords/importing.ts'
import { putCookie } from '../spaces/cookies.ts'
import { leaveOut, type Gathered } from './gather.ts'

export interface Destination {
  jar: Session
  library: Pick<Library, 'bookmarks' | 'history'>
  logins: LoginStore
  permissions: { noteSignIn(site: string): void }
}

const LOGINS_AT_ONCE = 100

async function storeSignIns({ signIns }: Gathered, { jar, permissions }: Destination, tally: Tally): Promise<void> {
  for (const { site, cookies } of signIns) {
    // This comes first, so that no agent finds the user signed in at a site that does not count as such.
    permissions.noteSignIn(site)
    const outcomes = await Promise.allSettled(cookies.map((cookie) => putCookie(jar, cookie)))
    const refused = outcomes.filter(({ status }) => status === 'rejected').length
    leaveOut(tally.leftOut, 'invalid', refused)
    if (refused < cookies.length) tally.added++
  }
}

async function storePasswords({ passwords }: Gathered, destination: Destination, tally: Tally): Promise<void> {
  for (let start = 0; start < passwords.length; start += LOGINS_AT_ONCE) {
    const { added, known, differs } = importLogins(passwords.slice(start, start + LOGINS_AT_ONCE), destination)
    tally.added += added.length
    tally.known += known.length
    leaveOut(tally.leftOut, 'differs', differs.length)
    await nextTurn()
  }
}

/** Passwords are first, since Errand's own keyring may refuse them. The history is last, since it takes longest. */
const STEPS: [Belonging, (gathered: Gathered, destination: Destination, tally: Tally) => Promise<void>][] = [
  ['passwords', storePasswords],
  ['signIns', storeSignIns],
  ['bookmarks', ({ bookmarks }, { library }, tally) => library.bookmarks.mergeInSlices(bookmarks, tally)],
  ['history', ({ history }, { library }, tally) => library.history.merge(history, tally)],
]

/** Stores what was chosen, a little at a time, and keeps `report` up to date meanwhile. */
export async function store(
  gathered: Gathered,
  { sites, also }: Choice,
  destination: Destination,
  report: MoveReport,
): Promise<void> {
  for (const [kind, step] of STEPS) {
    if (kind === 'signIns' ? sites.length === 0 : !also.includes(kind)) continue
    report.underWay = kind
    await step(gathered, destination, (report.brought[kind] = { added: 0, known: 0, leftOut: gathered.leftOut[kind] }))
  }
  report.underWay = undefined
}
