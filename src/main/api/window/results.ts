import { clipboard, shell } from 'electron'
import type { resultCommands } from '../../../shared/bridge/results.ts'
import type { MainWindow } from '../../spaces/main-window.ts'
import type { Services } from '../services.ts'
import type { WindowPart } from './part.ts'

export function resultsPart({ log }: Services, _main: MainWindow): WindowPart<typeof resultCommands> {
  return {
    commands: {
      showFile({ taskId, path }) {
        if (log.get(taskId).files.some((file) => file.path === path)) shell.showItemInFolder(path)
      },
      copyText: ({ text }) => clipboard.writeText(text),
    },
  }
}
