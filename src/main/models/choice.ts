import { isAbsolute } from 'node:path'
import { isLoopback } from '../../shared/addresses.ts'
import { type ModelChoice, modelChoiceSchema } from '../../shared/model.ts'
import { CATALOG, type Catalog, unknownModel } from './download/catalog.ts'
import { checkGgufFile } from './local/gguf-file.ts'

/** The choice that `--model NAME --model-url URL` makes. Undefined when neither is given. */
export function choiceFromFlags(name: string | undefined, url: string | undefined): ModelChoice | undefined {
  if (url !== undefined) return checkChoice({ kind: 'server', url, name: name ?? '' })
  if (name === undefined) return undefined
  return checkChoice(/\.gguf$/i.test(name) ? { kind: 'file', path: name } : { kind: 'download', id: name })
}

/** Returns the choice, or throws what is wrong with it. Whether a server answers shows at its first reply. */
export function checkChoice(choice: ModelChoice, catalog: Catalog = CATALOG): ModelChoice {
  switch (choice.kind) {
    case 'download':
      if (!catalog.some((entry) => entry.id === choice.id)) throw unknownModel(choice.id, catalog)
      break
    case 'file':
      if (!isAbsolute(choice.path)) throw new Error(`Give the full path of the model file, not "${choice.path}".`)
      checkGgufFile(choice.path)
      break
    case 'server': {
      const { error } = modelChoiceSchema.safeParse(choice)
      if (error) throw new Error(error.issues[0]?.message)
      const { username, password } = new URL(choice.url)
      // The address is stored, and shown in errors.
      if (username || password) throw new Error('Leave the password out of the address, and set ERRAND_API_KEY.')
    }
  }
  return choice
}

export function leavesComputer(choice: ModelChoice): boolean {
  if (choice.kind !== 'server') return false
  const loopback = isLoopback(new URL(choice.url).hostname)
  // Ollama passes these on to its own servers.
  const relayed = /[:-]cloud$/.test(choice.name)
  return !loopback || relayed
}
