import { z } from 'zod'
import { modelChoiceSchema, type ModelState } from '../model.ts'
import { none } from './ids.ts'

export const modelCommands = {
  chooseModel: modelChoiceSchema,
  /** Opens a file dialog, and chooses the GGUF file if the user picks one. */
  chooseModelFile: none,
  downloadModel: z.object({ id: z.string() }),
  pauseDownload: z.object({ id: z.string() }),
}

export interface ModelResults {}

export interface ModelsState {
  model: ModelState
}
