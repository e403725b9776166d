import type { routineCommands, RoutinesState } from '../../../shared/bridge/routines.ts'
import type { MainWindow } from '../../spaces/main-window.ts'
import type { Services } from '../services.ts'
import type { WindowPart } from './part.ts'

export function routinesPart(
  _services: Services,
  _main: MainWindow,
): WindowPart<typeof routineCommands, RoutinesState> {
  return { commands: {} }
}
