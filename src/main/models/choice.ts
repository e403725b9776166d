import { isAbsolute } from 'node:path'
import { isLoopback } from '../../shared/browser/addresses.ts'
import { type ModelChoice, modelChoiceSchema, serviceSchema } from '../../shared/model.ts'
import { addressOf, ollamaAddress } from './addresses.ts'
import { CATALOG, type Catalog, unknownModel } from './download/catalog.ts'
import { checkGgufFile } from './local/gguf-file.ts'

/** The choice that `--model NAME --model-url URL` makes. Undefined when neither is given. */
export function choiceFromFlags(name: string | undefined, url: string | undefined): ModelChoice | undefined {
  if (url !== undefined) return checkChoice({ kind: 'server', url, name: name ?? '' })
  if (name === undefined) return undefined
  return checkChoice(choiceNamed(name))
}

function choiceNamed(flag: string): ModelChoice {
  const [prefix, ...rest] = flag.split('/')
  const name = rest.join('/')
  if (prefix === 'ollama') return { kind: 'ollama', url: ollamaAddress(), name }
  if (prefix === 'chatgpt') return { kind: prefix, name }
  const service = serviceSchema.safeParse(prefix).data
  if (service) return { kind: service, name }
  return /\.gguf$/i.test(flag) ? { kind: 'file', path: flag } : { kind: 'download', id: flag }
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
    default: {
      const { error } = modelChoiceSchema.safeParse(choice)
      if (error) throw new Error(error.issues[0]?.message)
      addressOf(choice)
      if (choice.kind !== 'server' && !choice.name) throw new Error(`Name the model, as in ${choice.kind}/NAME.`)
    }
  }
  return choice
}

export function leavesComputer(choice: ModelChoice): boolean {
  if (choice.kind === 'download' || choice.kind === 'file') return false
  if (!('url' in choice)) return true
  // Ollama passes these on to its own servers.
  const relayed = choice.cloud === true || /[:-]cloud$/i.test(choice.name)
  return relayed || !isLoopback(new URL(choice.url).hostname)
}

/** The host that a model's prompts go to, or nothing when they stay on this computer. */
export function promptHostOf(choice: ModelChoice): string | undefined {
  if (choice.kind === 'download' || choice.kind === 'file' || !leavesComputer(choice)) return undefined
  try {
    return new URL(addressOf(choice)).host
  } catch {
    // The first reply reports the bad address. Until then, the model must not pass for a local one.
    return choice.kind
  }
}
