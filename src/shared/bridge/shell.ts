import { z } from 'zod'
import { none } from './ids.ts'

const THEMES = ['system', 'light', 'dark'] as const
export type Theme = (typeof THEMES)[number]

export interface PracticeErrand {
  title: string
  text: string
}

export const shellCommands = {
  finishWelcome: none,
  chooseTheme: z.object({ theme: z.enum(THEMES) }),
  /** Moves the focus to the page, or from the page to the address bar. */
  switchFocus: none,
}

export interface ShellState {
  /** False until the user has left the first-run screen. */
  welcomed: boolean
  theme: Theme
  practice: { url: string; errands: PracticeErrand[] }
  /** The JSON that an MCP client's settings need, and the path of the skill file. */
  outsideAgents: { mcpConfig: string; skillPath: string }
  /** True on the fallback Electron, where only local pages open. */
  localPagesOnly: boolean
}

export interface ShellNotices {
  /** A menu shortcut that moves focus into the window's own interface. */
  focus: 'address' | 'composer'
  /** A command that was chosen in the application menu, or by its keys. */
  appCommand: { label: string; isFromPage: boolean }
}
