import type { LlamaContextSequence, Token } from 'node-llama-cpp'

/** Long enough to be read as a batch, which a GPU does with other code than a single token. */
const COUNTED = Array.from({ length: 40 }, (_, index) => `${index + 1},`).join(' ')
const MOST_TOKENS = 4

/** Some GPU drivers compute nonsense with no error, which a grammar would then shape into a well-formed reply. */
export async function canCount(sequence: LlamaContextSequence): Promise<boolean> {
  const { model } = sequence
  const { bos, shouldPrependBosToken } = model.tokens
  const start = shouldPrependBosToken && bos !== null ? [bos] : []
  const output: Token[] = []
  for await (const token of sequence.evaluate([...start, ...model.tokenize(COUNTED)], { temperature: 0 })) {
    if (output.push(token) === MOST_TOKENS) break
  }
  await sequence.clearHistory()
  return model.detokenize(output).includes('41')
}
