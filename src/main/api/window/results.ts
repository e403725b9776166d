import { existsSync } from 'node:fs'
import { clipboard, shell } from 'electron'
import type { resultCommands } from '../../../shared/bridge/results.ts'
import { isDocument, nameOf } from '../../../shared/tasks/files.ts'
import type { MainWindow } from '../../browser/window/main-window.ts'
import { toCsv, toTabbed } from '../../../shared/text/csv.ts'
import { exportTask, fileNameFor } from '../../tasks/export/export.ts'
import { previewOf } from '../../tasks/export/preview.ts'
import type { Services } from '../services.ts'
import { saveAs } from './file-dialogs.ts'
import type { WindowPart } from './part.ts'

export function resultsPart({ log }: Services, main: MainWindow): WindowPart<typeof resultCommands> {
  function savedFile({ taskId, path }: { taskId: string; path: string }): string {
    if (!log.get(taskId).files.some((file) => file.path === path)) throw new Error('The task saved no such file.')
    if (!existsSync(path)) throw new Error(`${nameOf(path)} has been moved or deleted.`)
    return path
  }

  return {
    commands: {
      showFile: (file) => shell.showItemInFolder(savedFile(file)),
      async openFile(file) {
        const path = savedFile(file)
        if (!isDocument(path)) throw new Error(`${nameOf(path)} could be a program, so Errand does not open it.`)
        const failure = await shell.openPath(path)
        if (failure) throw new Error(`${nameOf(path)} could not be opened: ${failure}`)
      },
      previewFile: (file) => previewOf(savedFile(file)),
      copyText: ({ text }) => clipboard.writeText(text),
      copyTable: ({ rows }) => clipboard.writeText(toTabbed(rows)),
      saveTable: ({ taskId, rows }) => saveAs(main, fileNameFor(log.get(taskId), 'csv'), toCsv(rows)),
      async exportTask({ taskId, format }) {
        const { name, content } = await exportTask(log, taskId, format)
        return saveAs(main, name, content)
      },
    },
  }
}
