import { basename } from 'node:path'
import { clipboard } from 'electron'
import { z } from 'zod'
import { webAddress } from '../../../shared/browser/addresses.ts'
import { generatePassword } from '../../browser/passwords/generate.ts'
import { passwordFileOf } from '../../browser/passwords/password-file.ts'
import { registrableDomain } from '../../safety/limits/sites.ts'
import { command, none, oneTab } from '../command.ts'
import type { Services } from '../services.ts'
import type { WindowServices } from '../window/services.ts'
import { usersTab } from './control.ts'
import { saveAs } from './file-dialogs.ts'

const CLIPBOARD_MS = 60_000
const OWNER_ONLY = 0o600

const oneLogin = z.object({ id: z.int() })
const username = z.string().trim().max(1000, 'That user name is too long.')
const login = z.object({
  site: z.string(),
  username,
  password: z.string().min(1, 'Give the password.').max(10_000, 'That password is too long.'),
})
const edited = login.extend({ id: z.int(), note: z.string(), codeSecret: z.string().trim() })
const offerAnswer = oneTab.extend({ offerId: z.string(), choice: z.enum(['save', 'never', 'notNow']), username })

function requireOrigin(site: string): string {
  const url = webAddress(site)
  if (!url) throw new Error('Give the address of the sign-in page, such as example.com.')
  return new URL(url).origin
}

async function forgetCopied(text: string): Promise<void> {
  if ((await clipboard.readText()) === text) clipboard.clear()
}

/** None of these is on the socket, so an agent can neither read a saved password nor have one filled in. */
export function loginCommands(
  { spaces, logins, permissions, changed }: Pick<Services, 'spaces' | 'logins' | 'permissions' | 'changed'>,
  { main, saveOffers, filling }: Pick<WindowServices, 'main' | 'saveOffers' | 'filling'>,
) {
  function noteSaved(origin: string): void {
    permissions.noteSignIn(registrableDomain(origin))
    changed()
  }

  return {
    saveLogin: command('window', login, (input) => {
      const origin = requireOrigin(input.site)
      logins.save(origin, input.username, input.password)
      noteSaved(origin)
    }),
    readLogin: command('window', oneLogin, ({ id }) => logins.read(id)),
    changeLogin: command('window', edited, ({ id, site, ...rest }) => {
      const origin = requireOrigin(site)
      logins.replace(id, { origin, ...rest })
      noteSaved(origin)
    }),
    removeLogin: command('window', oneLogin, ({ id }) => {
      logins.remove(id)
      changed()
    }),
    copyPassword: command('window', oneLogin, async ({ id }) => {
      const password = logins.password(id)
      await clipboard.writeText(password)
      setTimeout(() => void forgetCopied(password), CLIPBOARD_MS)
    }),
    generatePassword: command('window', none, generatePassword),
    /** Returns the file's name. */
    exportPasswords: command('window', none, async () => {
      const content = passwordFileOf(logins.all().map(({ id }) => logins.read(id)))
      const path = await saveAs(main, 'Errand passwords.csv', content, OWNER_ONLY)
      return path && basename(path)
    }),

    answerSaveOffer: command('window', offerAnswer, (input) => {
      const origin = saveOffers.answer(usersTab(spaces, input.tabId)!, input.offerId, input.choice, input.username)
      if (input.choice === 'save') noteSaved(origin)
      changed()
      main.stage.focus()
    }),
    changeOfferSettings: command('window', z.object({ isOn: z.boolean(), never: z.array(z.string()) }), (settings) => {
      saveOffers.change(settings)
      changed()
    }),
    fillLogin: command('window', oneTab.extend(oneLogin.shape), ({ tabId, id }) => {
      filling.fill(usersTab(spaces, tabId)!, id)
      main.stage.focus()
    }),
    suggestPassword: command('window', oneTab.extend({ origin: z.string() }), ({ tabId, origin }) => {
      filling.suggest(usersTab(spaces, tabId)!, origin)
      main.stage.focus()
    }),
    /** Answers the HTTP authentication that the tab is asking for. */
    authenticateWithLogin: command('window', oneTab.extend(oneLogin.shape), ({ tabId, id }) => {
      const { questions } = usersTab(spaces, tabId)!
      const [question, saved] = [questions.current, logins.read(id)]
      if (question?.kind !== 'signIn' || question.origin !== saved.origin)
        throw new Error('That login is for another site.')
      spaces.withTab(tabId).secrets.add(saved.password, saved.origin)
      questions.answer(question.id, { agreed: true, text: saved.username, password: saved.password })
      main.stage.focus()
    }),
  }
}
