import { nativeTheme } from 'electron'
import { z } from 'zod'
import { THEMES } from '../../../shared/bridge.ts'
import { SEARCH_ENGINES, type SearchEngine } from '../../../shared/browser/search-engines.ts'
import { taskSettingsSchema } from '../../../shared/tasks/settings.ts'
import { command, none } from '../command.ts'
import type { Services } from '../services.ts'
import { becomeDefaultBrowser, isDefaultBrowser } from '../window/default-browser.ts'
import type { WindowServices } from '../window/services.ts'

const updateChoice = z.object({ isOn: z.boolean(), installs: z.boolean() })
const searchEngine = z.object({ engine: z.enum(Object.keys(SEARCH_ENGINES) as SearchEngine[]) })

export function settingCommands(
  { settings, library, runner, changed }: Pick<Services, 'settings' | 'library' | 'runner' | 'changed'>,
  { state, updates, spellCheck }: Pick<WindowServices, 'state' | 'updates' | 'spellCheck'>,
) {
  return {
    getState: command('window', none, state),
    finishWelcome: command('window', none, () => {
      settings.entry('welcomed').set(true)
      changed()
    }),
    chooseTheme: command('window', z.object({ theme: z.enum(THEMES) }), ({ theme }) => {
      nativeTheme.themeSource = theme
      settings.entry('theme').set(theme)
      changed()
    }),
    chooseSearchEngine: command('window', searchEngine, ({ engine }) => {
      library.searchEngine.set(engine)
      changed()
    }),
    chooseSpelling: command('window', z.object({ isOn: z.boolean(), language: z.string() }), (choice) => {
      spellCheck.choose(choice)
      changed()
    }),
    isDefaultBrowser: command('window', none, isDefaultBrowser),
    becomeDefaultBrowser: command('window', none, becomeDefaultBrowser),
    changeTaskSettings: command('window', taskSettingsSchema, (taskSettings) => {
      settings.entry('tasks').set(taskSettings)
      runner.admitWaiting()
      changed()
    }),
    chooseUpdates: command('window', updateChoice, (choice) => updates.choose(choice)),
    restartToUpdate: command('window', none, () => updates.restart()),
    checkForUpdate: command('window', none, () => updates.check()),
  }
}
