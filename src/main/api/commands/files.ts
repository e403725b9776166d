import { existsSync } from 'node:fs'
import { clipboard, dialog, shell } from 'electron'
import { z } from 'zod'
import { isDocument, nameOf, TABLE_FORMATS } from '../../../shared/tasks/files.ts'
import { toTabbed } from '../../../shared/text/csv.ts'
import type { MainWindow } from '../../browser/window/main-window.ts'
import { tableFile } from '../../store/table-file.ts'
import { exportTask, fileNameFor, fileNameFrom } from '../../tasks/export/export.ts'
import { previewOf } from '../../tasks/export/preview.ts'
import { attachmentsAt } from '../../tasks/runner/attachments.ts'
import { command, none, oneTask } from '../command.ts'
import type { Services } from '../services.ts'
import { chooseFile, saveAs } from './file-dialogs.ts'
import { routine, routineRun } from './routines.ts'
import { taskExport } from './tasks.ts'

const ROUTINE_FILES = { name: 'Errand routines', extensions: ['json'] }
const SHEETS = { name: 'CSV files', extensions: ['csv', 'tsv', 'txt'] }

const file = oneTask.extend({ path: z.string() })
const table = z.object({ rows: z.array(z.array(z.string())) })
const tableToSave = table.extend({ ...oneTask.shape, format: z.enum(TABLE_FORMATS).optional() })
const download = z.object({ downloadId: z.string() })

/** Files and the clipboard. A command that opens a file dialog returns nothing if the user cancels it. */
export function fileCommands(
  { log, routines, runs, spaces }: Pick<Services, 'log' | 'routines' | 'runs' | 'spaces'>,
  main: MainWindow,
) {
  function savedFile({ taskId, path }: z.infer<typeof file>): string {
    if (!log.get(taskId).files.some((saved) => saved.path === path)) throw new Error('The task saved no such file.')
    if (!existsSync(path)) throw new Error(`${nameOf(path)} has been moved or deleted.`)
    return path
  }

  return {
    showFile: command('window', file, (input) => shell.showItemInFolder(savedFile(input))),
    openFile: command('window', file, async (input) => {
      const path = savedFile(input)
      if (!isDocument(path)) throw new Error(`${nameOf(path)} could be a program, so Errand does not open it.`)
      const failure = await shell.openPath(path)
      if (failure) throw new Error(`${nameOf(path)} could not be opened: ${failure}`)
    }),
    previewFile: command('window', file, (input) => previewOf(savedFile(input))),
    copyText: command('window', z.object({ text: z.string() }), ({ text }) => clipboard.writeText(text)),
    copyTable: command('window', table, ({ rows }) => clipboard.writeText(toTabbed(rows))),
    saveTable: command('window', tableToSave, async ({ taskId, rows, format = 'csv' }) =>
      saveAs(main, fileNameFor(log.get(taskId), format), await tableFile(rows, format)),
    ),
    exportTask: command('window', taskExport, async ({ taskId, format }) => {
      const { name, content } = await exportTask(log, taskId, format)
      return saveAs(main, name, content)
    }),
    chooseAttachments: command('window', none, async () => {
      const { filePaths } = await dialog.showOpenDialog(main.window, { properties: ['openFile', 'multiSelections'] })
      return attachmentsAt(filePaths)
    }),

    /** Reads the chosen file without running anything. */
    chooseRoutineSheet: command('window', routineRun, async ({ routineId, values }) => {
      const path = await chooseFile(main, SHEETS)
      return path === undefined ? undefined : runs.previewSheet(routines.get(routineId), path, values)
    }),
    /** Without an id, it exports them all. */
    exportRoutines: command('window', routine.partial(), ({ routineId }) => {
      const name = routineId ? routines.get(routineId).name : 'Errand routines'
      return saveAs(main, fileNameFrom(name, 'json'), routines.export(routineId ? [routineId] : []))
    }),
    importRoutines: command('window', none, async () => {
      const path = await chooseFile(main, ROUTINE_FILES)
      return path === undefined ? undefined : routines.import(path)
    }),

    listDownloads: command('window', none, () => spaces.downloads.list()),
    cancelDownload: command('window', download, ({ downloadId }) => spaces.downloads.cancel(downloadId)),
    retryDownload: command('window', download, ({ downloadId }) =>
      spaces.downloads.retry(downloadId, (jar) => spaces.sessionOf(jar)),
    ),
    answerDownloadWarning: command('window', z.object({ agreed: z.boolean() }), ({ agreed }) =>
      main.downloadWarning.answer(agreed),
    ),
    getDownloadFolder: command('window', none, () => spaces.downloads.folder.state),
    chooseDownloadFolder: command('window', none, async () => {
      const { folder } = spaces.downloads
      const { filePaths } = await dialog.showOpenDialog(main.window, {
        defaultPath: folder.state.path,
        properties: ['openDirectory', 'createDirectory'],
      })
      if (filePaths[0]) folder.choose(filePaths[0])
    }),
    openDownload: command('window', download, ({ downloadId }) => spaces.downloads.open(downloadId)),
    showDownload: command('window', download, ({ downloadId }) => spaces.downloads.show(downloadId)),
    /** Empties the list. The files stay. */
    clearDownloads: command('window', none, () => spaces.downloads.forget(() => true)),
  }
}
