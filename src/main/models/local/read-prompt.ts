import type { LlamaContextSequence } from 'node-llama-cpp'
import type { TokenizedChat } from './template.ts'

/** A batch cannot be interrupted, so this bounds the work done after an abort. */
export const BATCH_TOKENS = 256

/** The library drops the oldest checkpoint first, except for named ones, which it does not export. */
interface NamedCheckpoints {
  _takeNamedCheckpoint?(name: string, most: number): Promise<void>
}

/**
 * Reads the lasting part of the prompt, and returns how many tokens needed no reading. A hybrid model such as Qwen3.5
 * can only rewind to a checkpoint, so it takes one for the next turn, and one for the next task or a compacted prompt.
 */
export async function readPrompt(
  sequence: LlamaContextSequence & NamedCheckpoints,
  chat: TokenizedChat,
  signal: AbortSignal,
): Promise<number> {
  const readUpTo = async (end: number): Promise<void> => {
    for (let start = sequence.nextTokenIndex; start < end; start += BATCH_TOKENS) {
      signal.throwIfAborted()
      await sequence.evaluateWithoutGeneratingNewTokens(chat.tokens.slice(start, Math.min(start + BATCH_TOKENS, end)))
    }
  }
  const cachedTokens = await rewind(sequence, chat)
  await readUpTo(chat.shared)
  if (sequence.nextTokenIndex === chat.shared) await sequence._takeNamedCheckpoint?.('shared', 1)
  await readUpTo(chat.lasting)
  await sequence.takeCheckpoint()
  return cachedTokens
}

/** Goes back to where the prompt and the state part ways, or to the checkpoint before. Returns the tokens kept. */
async function rewind(sequence: LlamaContextSequence, { tokens, shared }: TokenizedChat): Promise<number> {
  const matching = sequence.compareContextTokens(tokens.slice(0, -1)).firstDifferentIndex
  if (matching === sequence.nextTokenIndex) return matching
  // The library would read from the checkpoint up to the match in one go, deaf to an abort. Its estimate of that
  // knows the latest checkpoint only.
  const atLatest = matching - sequence.getRestoreToPrefixIndexEvaluationSize(matching - 1)
  const kept = atLatest > 1 ? atLatest : matching >= shared ? shared : 0
  const readBefore = sequence.tokenMeter.usedInputTokens
  await sequence.eraseContextTokenRanges([{ start: kept, end: sequence.nextTokenIndex }])
  return kept - (sequence.tokenMeter.usedInputTokens - readBefore)
}
