import type {
  LanguageModelV4,
  LanguageModelV4CallOptions,
  LanguageModelV4Content,
  LanguageModelV4GenerateResult,
  LanguageModelV4Reasoning,
  LanguageModelV4StreamPart,
  LanguageModelV4Text,
} from '@ai-sdk/provider'
import type { Exchange } from './exchange.ts'
import { ServerFailure } from './server-failure.ts'

export type SdkResult = Pick<LanguageModelV4GenerateResult, 'content' | 'finishReason' | 'usage' | 'response'>

type Written = LanguageModelV4Text | LanguageModelV4Reasoning

const EVENT_FIELD = /^(data|event|id|retry|error)?:/
const LAST_EVENT = /^data: ?\[DONE\]/

/** Asks for a reply, as a stream if `streams`, and gives it only once it is whole. It reads whichever form comes. */
export async function generate(
  exchange: Exchange,
  modelWith: (send: typeof fetch) => Promise<LanguageModelV4>,
  options: LanguageModelV4CallOptions,
  streams: boolean,
): Promise<SdkResult> {
  let whole: Response | undefined
  let answered = false
  let saidDone = false

  async function* bytesOf(lines: AsyncIterable<string>): AsyncGenerator<Uint8Array> {
    for await (const line of lines) {
      // Some servers leave the connection open after this.
      saidDone = LAST_EVENT.test(line)
      if (saidDone) break
      yield Buffer.from(`${line}\n`)
    }
    yield Buffer.from('\n')
  }

  const model = await modelWith(async (url, init = {}) => {
    if (whole) return whole
    const answer = await exchange.send(url, init, (line) => streams && EVENT_FIELD.test(line))
    answered = true
    if ('lines' in answer)
      return new Response(streamOf(bytesOf(answer.lines)), {
        headers: answer.headers,
      })
    whole = new Response(answer.whole, { headers: answer.headers })
    return streams ? new Response('') : whole
  })

  try {
    if (streams) {
      const { stream, response } = await model.doStream({ ...options, includeRawChunks: true })
      if (!whole) {
        const { lastEvent, ...result } = await gather(stream, exchange, () => saidDone)
        return { ...result, response: { ...response, body: lastEvent } }
      }
    }
    // If the server ignored `stream`, this reads the answer that it gave, and sends nothing.
    return await model.doGenerate(options)
  } catch (error) {
    // The SDK's error would quote the whole answer.
    throw answered && !(error instanceof ServerFailure) ? new ServerFailure('unreadable') : error
  }
}

/** `ReadableStream.from`, which the DOM's types lack. */
function streamOf(chunks: AsyncIterator<Uint8Array>): ReadableStream<Uint8Array> {
  return new ReadableStream({
    async pull(controller) {
      const next = await chunks.next()
      if (next.done) controller.close()
      else controller.enqueue(next.value)
    },
  })
}

async function gather(
  stream: AsyncIterable<LanguageModelV4StreamPart>,
  exchange: Exchange,
  saidDone: () => boolean,
): Promise<SdkResult & { lastEvent: unknown }> {
  const content: LanguageModelV4Content[] = []
  const texts = new Map<string, Written>()
  let lastEvent: unknown
  let lacksReason = false
  for await (const part of stream) {
    if (part.type === 'tool-call' || ('delta' in part && part.delta)) exchange.noteOutput()
    switch (part.type) {
      case 'raw':
        lastEvent = part.rawValue
        break
      case 'text-start':
      case 'text-delta':
      case 'text-end':
      case 'reasoning-start':
      case 'reasoning-delta':
      case 'reasoning-end': {
        const type = part.type.startsWith('text') ? 'text' : 'reasoning'
        const key = type + part.id
        const text: Written = texts.get(key) ?? { type, text: '' }
        if (!texts.has(key)) content.push(text)
        texts.set(key, text)
        if ('delta' in part) text.text += part.delta
        // A signature comes with the last part that has any metadata.
        text.providerMetadata = part.providerMetadata ?? text.providerMetadata
        break
      }
      case 'tool-call':
        content.push(part)
        break
      case 'error':
        // A few servers end with `[DONE]` and give no reason. Any other error is an event that was lost.
        lacksReason = saidDone() && part.error instanceof Error && part.error.name === 'AI_InvalidResponseDataError'
        if (!lacksReason) throw new ServerFailure('broken')
        break
      case 'finish': {
        const mayBeHalf = lacksReason && content.some((each) => each.type === 'tool-call' && !each.input)
        if (mayBeHalf || part.finishReason.unified === 'interrupted') throw new ServerFailure('broken')
        const finishReason = lacksReason ? ({ unified: 'stop', raw: undefined } as const) : part.finishReason
        return { content, finishReason, usage: part.usage, lastEvent }
      }
    }
  }
  throw new ServerFailure('broken')
}
