import { ipcMain, webContents, type SelectWebauthnAccountDetails, type Session, type WebContents } from 'electron'
import { PASSKEYS_CHANNEL } from '../../../shared/page/passkey-hook.ts'
import type { Tab } from '../tabs/tab.ts'

interface OpenTabs {
  holderOf(contents: WebContents): { tab: Tab } | undefined
}

/** Offers each account in turn, and gives the id of the passkey that the user picks. */
async function chooseAccount(spaces: OpenTabs, details: SelectWebauthnAccountDetails): Promise<string | undefined> {
  const { frame, accounts, relyingPartyId: site } = details
  const contents = frame && webContents.fromFrame(frame)
  const tab = contents && spaces.holderOf(contents)?.tab
  if (!tab?.isUsers) return undefined
  for (const each of accounts) {
    const account = each.name ?? each.displayName ?? 'an account with no name'
    const reply = await tab.questions.ask({ kind: 'passkey', site, account, isLast: each === accounts.at(-1) })
    if (reply?.agreed !== false) return reply && each.credentialId
  }
  return undefined
}

/** With no listener, Electron cancels each sign-in in which the site does not name the account. */
export function offerPasskeys(session: Session, spaces: OpenTabs): void {
  session.on('select-webauthn-account', (_, details, answer) => {
    chooseAccount(spaces, details).then(answer, () => answer())
  })
}

/** Only the user can answer the system's prompt for a passkey, so in an agent's tab it does not open, and the gate hands over. */
export function guardPasskeys(spaces: OpenTabs): void {
  ipcMain.handle(PASSKEYS_CHANNEL, ({ sender }) => {
    const tab = spaces.holderOf(sender)?.tab
    if (!tab || tab.isUsers) return tab !== undefined
    tab.wantsPasskey = true
    return false
  })
}
