import { once } from 'node:events'
import { createServer } from 'node:http'
import type { AddressInfo } from 'node:net'
import { json } from 'node:stream/consumers'

interface ChatRequest {
  messages: { role: string; content: string | null }[]
  tools?: { function: { name: string } }[]
}

/** What a turn can see: the last message, and all of them. */
export interface Seen {
  last: string
  all: string
}

type Call = [name: string, args: object | string]
/** A call, several calls, or plain text. */
export type Turn = (seen: Seen) => Call | Call[] | string | Promise<Call>

/** The answer to a side question: its JSON, or any text. With nothing, the answer is `{}`. */
export type SideAnswer = (seen: Seen) => object | string | undefined | Promise<object | string | undefined>

function seenIn({ messages }: ChatRequest): Seen {
  const texts = messages.map(({ content }) => content ?? '')
  return { last: texts.at(-1)!, all: texts.join('\n') }
}

function completion(content: string | null, toolCalls: object[] = []) {
  const message = { role: 'assistant', content, tool_calls: toolCalls }
  return {
    choices: [{ index: 0, message, finish_reason: toolCalls.length > 0 ? 'tool_calls' : 'stop' }],
    usage: { prompt_tokens: 100, completion_tokens: 10 },
  }
}

/**
 * A test double for a model: an OpenAI-compatible server on loopback that plays `turns` in order.
 * A request that offers no tools is a side question, and uses up no turn.
 */
export async function startScriptedModel(turns: Turn[], sideAnswer?: SideAnswer) {
  const requests: Required<ChatRequest>[] = []
  const sideQuestions: Seen[] = []
  async function complete(body: ChatRequest) {
    if (!body.tools?.length) {
      sideQuestions.push(seenIn(body))
      const answer = (await sideAnswer?.(seenIn(body))) ?? {}
      return completion(typeof answer === 'string' ? answer : JSON.stringify(answer))
    }
    const turn = turns[requests.push({ ...body, tools: body.tools }) - 1]
    if (!turn)
      throw new Error(`The script has no turn ${requests.length}. Last message: ${body.messages.at(-1)?.content}`)
    const reply = await turn(seenIn(body))
    const calls = typeof reply === 'string' ? [] : typeof reply[0] === 'string' ? [reply as Call] : (reply as Call[])
    const toolCalls = calls.map(([name, args], index) => ({
      id: `call-${requests.length}-${index}`,
      type: 'function',
      function: { name, arguments: typeof args === 'string' ? args : JSON.stringify(args) },
    }))
    return completion(typeof reply === 'string' ? reply : null, toolCalls)
  }
  const server = createServer((request, response) => {
    const answer = (status: number, body: object) =>
      response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(body))
    if (request.url === '/v1/models') return void answer(200, { data: [{ id: 'scripted' }] })
    if (request.url !== '/v1/chat/completions') return void response.writeHead(404).end()
    json(request)
      .then((body) => complete(body as ChatRequest))
      .then(
        (body) => answer(200, body),
        (error: Error) => answer(400, { error: { message: error.message } }),
      )
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  server.unref()
  return { url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`, requests, sideQuestions }
}
