import { nativeTheme } from 'electron'
import { practiceErrands } from '../../../../resources/practice-site/index.ts'
import type { shellCommands, ShellState, Theme } from '../../../shared/bridge/shell.ts'
import type { MainWindow } from '../../browser/window/main-window.ts'
import { mcpConfig, skillPath } from '../mcp-config.ts'
import type { Services } from '../services.ts'
import type { WindowPart } from './part.ts'

export function shellPart(
  { settings, root, practiceUrl, spaces, changed }: Services,
  main: MainWindow,
): WindowPart<typeof shellCommands, ShellState> {
  const welcomed = settings.entry<boolean>('welcomed')
  const theme = settings.entry<Theme>('theme')
  nativeTheme.themeSource = theme.get() ?? 'system'
  const facts = {
    practice: { url: practiceUrl, errands: practiceErrands() },
    outsideAgents: { mcpConfig: mcpConfig(root), skillPath: skillPath(root) },
    localPagesOnly: process.env.ERRAND_LOCAL_PAGES_ONLY === '1',
  }
  return {
    state: () => ({ welcomed: welcomed.get() ?? false, theme: nativeTheme.themeSource, ...facts }),
    commands: {
      finishWelcome() {
        welcomed.set(true)
        changed()
      },
      chooseTheme(choice) {
        theme.set((nativeTheme.themeSource = choice.theme))
        changed()
      },
      switchFocus() {
        const tab = spaces.active.activeTab
        if (tab?.isUsers && tab.view && !tab.view.contents.isFocused()) main.stage.focus()
        else main.focus('address')
      },
    },
  }
}
