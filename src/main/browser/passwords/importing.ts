import { basename } from 'node:path'
import type { ImportReport } from '../../../shared/browser/library.ts'
import type { Login } from '../../../shared/browser/login.ts'
import { registrableDomain } from '../../safety/limits/sites.ts'
import type { LoginStore, MergeOutcome } from '../../store/safety/login-store.ts'
import { alreadyHere, refuseArchive } from '../library/importing.ts'
import { readPasswordFile } from './password-file.ts'

interface Stores {
  logins: LoginStore
  permissions: { noteSignIn(site: string): void }
}

const ROWS_NAMED = 8
const DIFFERS = 'another password or one-time-code secret is already saved for that user'
const DELETE_IT = 'That file holds your passwords unencrypted, so delete it now.'
const COPY_FIRST =
  'That file holds your passwords unencrypted. Copy what you need of the rows left out, then delete it.'

function leftOutNote(reason: string, lines: number[]): string {
  const rows = lines.slice(0, ROWS_NAMED).join(', ') + (lines.length > ROWS_NAMED ? '…' : '')
  return `${lines.length} left out: ${reason} (${lines.length === 1 ? 'row' : 'rows'} ${rows}).`
}

/** Stores all or none, and sorts the logins by what became of them. Their sites then count as signed in. */
export function importLogins<Each extends Login>(
  fresh: Each[],
  { logins, permissions }: Stores,
): Record<MergeOutcome, Each[]> {
  return logins.atomically(() => {
    const outcomes = logins.merge(fresh)
    for (const site of new Set(fresh.map(({ origin }) => registrableDomain(origin)))) permissions.noteSignIn(site)
    const those = (outcome: MergeOutcome): Each[] => fresh.filter((_, at) => outcomes[at] === outcome)
    return { added: those('added'), known: those('known'), differs: those('differs') }
  })
}

export async function importPasswords(path: string, stores: Stores): Promise<ImportReport> {
  refuseArchive(path)
  const file = await readPasswordFile(path)
  const { added, known, differs } = importLogins(file.logins, stores)
  const leftOut = [...file.leftOut, ...differs.map(({ line }) => ({ line, reason: DIFFERS }))]
  const notes = [...new Set(leftOut.map(({ reason }) => reason))].map((reason) =>
    leftOutNote(
      reason,
      leftOut.filter((row) => row.reason === reason).map(({ line }) => line),
    ),
  )
  return {
    file: basename(path),
    added: added.length,
    notes: [...alreadyHere(known.length), ...notes, leftOut.length > 0 ? COPY_FIRST : DELETE_IT],
  }
}
