import { once } from 'node:events'
import { createServer } from 'node:http'
import path from 'node:path'
import { json } from 'node:stream/consumers'
import { SetupError } from '../../../scripts/setup/output.js'
import { evalCache } from '../paths.js'
import { Conversations, parseReplies } from './conversations.js'
import { Reader } from './reader.js'

/** Under the time that a model's shell allows one command. */
const LONGEST_WAIT_MS = 100_000
/** How long the first prompt waits for others, so that one command serves several. */
const GATHERING_MS = 5000

/**
 * @param {import('node:http').ServerResponse} response
 * @param {{ model: string, stream?: boolean }} prompt
 * @param {{ message: any, usage: object }} answer
 */
function sendCompletion(response, { model, stream }, { message, usage }) {
  const choice = { index: 0, finish_reason: message.tool_calls ? 'tool_calls' : 'stop' }
  const completion = (part) => JSON.stringify({ id: 'relay', model, choices: [{ ...choice, ...part }], usage })
  if (!stream) return response.writeHead(200, { 'content-type': 'application/json' }).end(completion({ message }))
  const delta = { ...message, tool_calls: message.tool_calls?.map((call, index) => ({ ...call, index })) }
  response
    .writeHead(200, { 'content-type': 'text/event-stream' })
    .end(`data: ${completion({ delta })}\n\ndata: [DONE]\n\n`)
}

/**
 * An OpenAI-compatible server whose answers come from readers' shells.
 * @param {number} port
 */
export async function startRelay(port) {
  const conversations = new Conversations()
  const readers = new Map()
  let isOver = false

  /** Takes a reader's replies, and gives its next prompts. */
  async function exchange({ name, take, replies }, /** @type {AbortSignal} */ left) {
    if (!readers.has(name)) readers.set(name, new Reader(path.join(evalCache, 'pictures', `${port}-${readers.size}`)))
    const reader = readers.get(name)
    const dropped = conversations.answer(reader, parseReplies(replies))
    const lines = dropped.map((number) => `Conversation ${number} was not waiting for you, so that reply was dropped.`)
    const waitFor = async (/** @type {number} */ count, /** @type {number} */ ms) => {
      const deadline = Date.now() + ms
      const isReady = () => isOver || conversations.waitingFor(reader).length >= count || Date.now() >= deadline
      while (!isReady()) await conversations.untilChange(deadline)
    }
    await waitFor(1, LONGEST_WAIT_MS)
    await waitFor(take, GATHERING_MS)
    if (isOver) return 'ALL DONE'
    // What a command that was cut off would have printed is still new.
    const next = left.aborted ? [] : conversations.waitingFor(reader).slice(0, take)
    for (const conversation of next) {
      conversation.reader = reader
      lines.push(reader.show(conversation.number, conversation.pending.prompt))
    }
    const numbers = next.map(({ number }) => number).join(', ')
    return [...lines, numbers ? `Reply to: ${numbers}` : 'Nothing is waiting yet. Run next.'].join('\n\n')
  }

  /** @type {import('node:http').RequestListener} */
  async function respond(request, response) {
    const left = new AbortController()
    response.on('close', () => left.abort())
    // Pages send an origin, and none of them may read or write the agent's prompts.
    if (request.headers.origin) return void response.writeHead(403).end()
    if (request.url === '/exchange') return void response.end(await exchange(await json(request), left.signal))
    if (request.url !== '/v1/chat/completions') return void response.writeHead(404).end()
    const prompt = await json(request)
    sendCompletion(response, prompt, await conversations.ask(prompt, left.signal))
  }

  const servers = []
  async function listen(on = 0) {
    const server = createServer((request, response) => {
      respond(request, response).catch((error) => response.writeHead(400).end(`Nothing was sent. ${error.message}`))
    })
    await once(server.listen(on, '127.0.0.1'), 'listening').catch((error) => {
      throw new SetupError(`The relay cannot listen on port ${on}: ${error.message}`)
    })
    servers.push(server)
    return `http://127.0.0.1:${server.address().port}/v1`
  }

  return {
    url: await listen(port),
    /** Chromium opens six connections to one address at most, so each task gets an address of its own. */
    anotherUrl: () => listen(),
    close() {
      isOver = true
      conversations.wake()
      for (const server of servers) {
        server.close()
        setTimeout(() => server.closeAllConnections(), 1000).unref()
      }
    },
  }
}

/** @typedef {Awaited<ReturnType<typeof startRelay>>} Relay */
