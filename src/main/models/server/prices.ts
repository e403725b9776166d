import type { ServedChoice } from '../../../shared/model.ts'
import { leavesComputer } from '../choice.ts'
import type { Usage } from './wire.ts'

interface Published {
  cost: number
  contextTokens: number | undefined
}

/** In US dollars. Undefined when the price, or what was used, is not known. */
export async function costOf(choice: ServedChoice, usage: Usage | undefined): Promise<number | undefined> {
  const { price } = choice
  if (price) return usage && (usage.input * price.input + usage.output * price.output) / 1e6
  if (!leavesComputer(choice)) return 0
  return usage && (await lookUp(choice, usage))?.cost
}

export async function publishedContext(choice: ServedChoice): Promise<number | undefined> {
  return leavesComputer(choice) ? (await lookUp(choice, { input: 0, output: 0 }))?.contextTokens : undefined
}

/** Reads the list that is bundled with the package, and fetches nothing. */
async function lookUp(choice: ServedChoice, usage: Usage): Promise<Published | undefined> {
  // A plan has no price for a token.
  if (choice.kind === 'chatgpt') return undefined
  const { calcPrice, findProvider } = await import('@pydantic/genai-prices')
  // Left to itself, the package would price a stranger's server by the model's name.
  const provider = findProvider('url' in choice ? { providerApiUrl: choice.url } : { providerId: choice.kind })
  if (!provider) return undefined
  const used = {
    input_tokens: usage.input,
    output_tokens: usage.output,
    cache_read_tokens: usage.cacheRead,
    cache_write_tokens: usage.cacheWrite,
  }
  try {
    const found = calcPrice(used, choice.name, { providerId: provider.id })
    return found ? { cost: found.total_price, contextTokens: found.model.context_window } : undefined
  } catch {
    // It refuses counts that do not add up, which is no reason to lose the reply.
    return undefined
  }
}
