import { z } from 'zod'
import { task } from './ids.ts'

export const resultCommands = {
  showFile: task.extend({ path: z.string() }),
  copyText: z.object({ text: z.string() }),
}

export interface ResultResults {}
