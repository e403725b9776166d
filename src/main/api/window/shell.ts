import { join } from 'node:path'
import { practiceErrands } from '../../../../resources/practice-site/index.ts'
import type { shellCommands, ShellState } from '../../../shared/bridge/shell.ts'
import type { MainWindow } from '../../spaces/main-window.ts'
import { mcpConfig } from '../mcp-config.ts'
import type { Services } from '../services.ts'
import type { WindowPart } from './part.ts'

export function shellPart(
  { settings, root, practiceUrl, changed }: Services,
  _main: MainWindow,
): WindowPart<typeof shellCommands, ShellState> {
  const welcomed = settings.entry<boolean>('welcomed')
  const facts = {
    practice: { url: practiceUrl, errands: practiceErrands() },
    outsideAgents: { mcpConfig: mcpConfig(root), skillPath: join(root, 'resources', 'skill', 'SKILL.md') },
    localPagesOnly: process.env.ERRAND_LOCAL_PAGES_ONLY === '1',
  }
  return {
    state: () => ({ welcomed: welcomed.get() ?? false, ...facts }),
    commands: {
      finishWelcome() {
        welcomed.set(true)
        changed()
      },
    },
  }
}
