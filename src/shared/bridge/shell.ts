import { none } from './ids.ts'

export interface PracticeErrand {
  title: string
  text: string
}

export const shellCommands = {
  finishWelcome: none,
}

export interface ShellResults {}

export interface ShellState {
  /** False until the user has left the first-run screen. */
  welcomed: boolean
  practice: { url: string; errands: PracticeErrand[] }
  /** The JSON that an MCP client's settings need, and the path of the skill file. */
  outsideAgents: { mcpConfig: string; skillPath: string }
  /** True on the fallback Electron, where only local pages open. */
  localPagesOnly: boolean
}

export interface ShellNotices {
  /** A menu shortcut that moves focus into the window's own interface. */
  focus: 'address' | 'composer'
}
