// Lets a model that has only a shell answer the agent's prompts. docs/evaluation.md has the method.
import { text } from 'node:stream/consumers'
import { parseArgs } from 'node:util'
import { exitWithError, say, SetupError } from '../../scripts/setup/output.js'
import { wholeNumber } from './options.js'

const USAGE = `Usage: node e2e/eval/relay.js COMMAND --port PORT

  next    waits for prompts, and prints them
  reply   sends the replies on stdin, then does as next does
  serve   runs a relay by itself, for "errand run --model-url"

  --as NAME   who is answering, when several share the relay
  --take N    the most conversations to print at a time (6)

A reply is one line for each tool call: the conversation's number, the tool, and its arguments as JSON.

  node e2e/eval/relay.js reply --port 18500 <<'END'
  3 fill {"target":"@4","text":"socks"}
  3 press {"key":"Enter"}
  5 finish {"status":"done","answer":"It costs $12."}
  END

A prompt that offers no tools asks for JSON: 3 say {"limits":[]}`

function readArguments() {
  const string = (/** @type {string} */ fallback) => ({ type: 'string', default: fallback })
  try {
    const options = { port: string(''), as: string('model'), take: string('6') }
    const { values, positionals } = parseArgs({ options, allowPositionals: true })
    const [command] = positionals
    if (positionals.length !== 1 || !['next', 'reply', 'serve'].includes(command)) throw new Error('Give one command.')
    const [port, take] = [wholeNumber('port', values.port, 65_535), wholeNumber('take', values.take, 100)]
    return { command, port, take, name: values.as }
  } catch (error) {
    throw new SetupError(`${error.message}\n\n${USAGE}`)
  }
}

async function main() {
  const { command, port, take, name } = readArguments()
  if (command === 'serve') {
    const { startRelay } = await import('./relay/server.js')
    return say(`The relay is at ${(await startRelay(port)).url}`)
  }
  const body = JSON.stringify({ name, take, replies: command === 'reply' ? await text(process.stdin) : '' })
  const request = { method: 'POST', body, headers: { 'content-type': 'application/json' } }
  const response = await fetch(`http://127.0.0.1:${port}/exchange`, request).catch(() => {
    throw new SetupError(`No relay is on port ${port}: the run has ended, or has not begun.`)
  })
  console.log(await response.text())
  if (!response.ok) process.exitCode = 1
}

await main().catch(exitWithError)
