import { homedir } from 'node:os'
import { join } from 'node:path'
import { z } from 'zod'
import type { MoveReport, OtherProfile, Survey } from '../../../shared/browser/moving-in.ts'
import { messageOf } from '../../../shared/text/strings.ts'
import { findProfiles, type ProfileSource } from '../../browser/moving-in/readers/find-profiles.ts'
import { ReadingProcess } from '../../browser/moving-in/reading-process.ts'
import { store } from '../../browser/moving-in/storing.ts'
import type { MainWindow } from '../../browser/window/main-window.ts'
import { command, none } from '../command.ts'
import type { Services } from '../services.ts'

const PROGRESS_MS = 250
const NO_KEYRING = 'Errand has no keyring to protect them. Unlock or install one, such as GNOME Keyring.'

const oneSource = z.object({ sourceId: z.string() })
const order = oneSource.extend({
  /** The profile of Errand that gets the sign-ins. */
  profileId: z.string(),
  sites: z.array(z.string()),
  also: z.array(z.enum(['passwords', 'bookmarks', 'history'])),
  primaryPassword: z.string().optional(),
})

const sources = (): Promise<ProfileSource[]> =>
  findProfiles({ platform: process.platform, home: homedir(), env: process.env })

async function sourceWithId(id: string): Promise<ProfileSource> {
  const source = (await sources()).find(({ folder }) => folder === id)
  if (!source) throw new Error('That browser’s profile is no longer there.')
  return source
}

type Dependencies = Pick<Services, 'home' | 'spaces' | 'library' | 'logins' | 'permissions'>

/** These are the window's alone: no agent may take the user's sign-ins out of another browser. */
export function movingInCommands({ home, spaces, library, logins, permissions }: Dependencies, main: MainWindow) {
  const reading = new ReadingProcess(join(home, 'import-copies'))
  let isImporting = false

  async function bring({ sourceId, profileId, ...choice }: z.infer<typeof order>): Promise<MoveReport> {
    const report: MoveReport = { brought: {} }
    const progress = setInterval(() => report.underWay && main.send('moveProgress', report), PROGRESS_MS)
    try {
      const gathered = await reading.gather(await sourceWithId(sourceId), choice)
      const jar = await spaces.profiles.restored(profileId)
      await store(gathered, choice, { jar, library, logins, permissions }, report)
      return report
    } catch (error) {
      const hasBegun = Object.values(report.brought).some(({ added }) => added > 0)
      const outcome = hasBegun ? 'The import stopped early. Import again to add the rest.' : 'Nothing was imported.'
      throw new Error(`${messageOf(error).replace(/\.?$/, '.')} ${outcome}`, { cause: error })
    } finally {
      clearInterval(progress)
      library.noteChange()
    }
  }

  return {
    listOtherProfiles: command('window', none, async (): Promise<OtherProfile[]> => {
      const all = await sources()
      const isOnly = (browser: string): boolean => all.filter((each) => each.browser === browser).length === 1
      return all.map(({ folder, browser, name }) => ({ id: folder, browser, name: isOnly(browser) ? '' : name }))
    }),
    surveyOtherProfile: command('window', oneSource, async ({ sourceId }): Promise<Survey> => {
      const survey = await reading.survey(await sourceWithId(sourceId))
      const { passwords } = survey.found
      if (passwords.count > 0 && !logins.canSave) passwords.problem = NO_KEYRING
      return survey
    }),
    importFromBrowser: command('window', order, async (input) => {
      if (isImporting) throw new Error('Another import is still under way.')
      isImporting = true
      return bring(input).finally(() => (isImporting = false))
    }),
  }
}
