import type { libraryCommands, LibraryState } from '../../../shared/bridge/library.ts'
import type { MainWindow } from '../../spaces/main-window.ts'
import type { Services } from '../services.ts'
import type { WindowPart } from './part.ts'

export function libraryPart(_services: Services, _main: MainWindow): WindowPart<typeof libraryCommands, LibraryState> {
  return { commands: {} }
}
