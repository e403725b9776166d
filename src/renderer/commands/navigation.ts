import type { CommandInput } from '../../shared/commands.ts'
import { send } from './send.ts'
import { showPage } from '../state/window.ts'

type Navigation = 'showSpace' | 'reopenSpace' | 'showTab' | 'newSpace' | 'newTab' | 'openAddress' | 'takeOver'

/** Sends a command whose outcome is a page to look at, and gets Settings out of its way. */
export function go<Name extends Navigation>(name: Name, input: CommandInput<Name>): void {
  showPage()
  send(name, input)
}
