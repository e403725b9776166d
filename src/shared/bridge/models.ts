import { z } from 'zod'
import {
  type KeySource,
  modelChoiceSchema,
  type ModelState,
  type Offer,
  providerSchema,
  serviceSchema,
} from '../model.ts'
import { none } from './ids.ts'

export const modelCommands = {
  chooseModel: modelChoiceSchema,
  /** Opens a file dialog, and chooses the GGUF file if the user picks one. */
  chooseModelFile: none,
  downloadModel: z.object({ id: z.string() }),
  pauseDownload: z.object({ id: z.string() }),
  listModels: providerSchema,
  /** Asks the usual loopback ports. */
  findModelServers: none,
  /** Has the chosen model make one tool call. */
  testModel: none,
  getKeySource: providerSchema,
  saveApiKey: z.object({ provider: providerSchema, key: z.string() }),
  removeApiKey: providerSchema,
  /** In the system's browser, where the user is likely to be signed in. */
  openKeysPage: z.object({ kind: serviceSchema }),
}

export interface ModelResults {
  listModels: Offer
  findModelServers: Offer[]
  testModel: { milliseconds: number }
  getKeySource: KeySource
}

export interface ModelsState {
  model: ModelState
}
