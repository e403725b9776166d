import {
  ProtocolError,
  ProtocolErrorCode,
  ResourceNotFoundError,
  Server,
  type CallToolResult,
  type Tool,
} from '@modelcontextprotocol/server'
import { serveStdio, StdioServerTransport } from '@modelcontextprotocol/server/stdio'
import { readLines } from '../../shared/socket/read-lines.ts'
import type { Outcome } from '../../shared/socket/protocol.ts'
import { messageOf } from '../../shared/text/strings.ts'
import { ACTIONS } from '../actions.ts'
import { toolName } from '../syntax/names.ts'
import { Calls } from './calls.ts'
import { INSTRUCTIONS, TOOLS } from './tools.ts'

const LATEST_SNAPSHOT = {
  uri: 'errand://latest-snapshot',
  name: 'latest-snapshot',
  description: 'The page as it is now, with fresh refs',
  mimeType: 'text/plain',
}

function toResult({ status, text, image }: Outcome): CallToolResult {
  const picture = image ? [{ type: 'image' as const, data: image.base64, mimeType: image.mimeType }] : []
  return { content: [{ type: 'text', text }, ...picture], ...(status !== 'done' && { isError: true }) }
}

/** The protocol makes an unknown tool an error of its own, and wrong arguments a result. */
function toolNamed(name: string): Tool {
  const tool = TOOLS.find((each) => each.name === name)
  if (tool) return tool
  const names = TOOLS.map((each) => each.name).join(', ')
  throw new ProtocolError(ProtocolErrorCode.InvalidParams, `There is no tool ${name}. The tools are ${names}.`)
}

function runTool(
  calls: Calls,
  { name, inputSchema }: Tool,
  input: Record<string, unknown>,
  signal: AbortSignal,
): Promise<Outcome> | Outcome {
  const action = ACTIONS.find((each) => toolName(each) === name)
  if (action) {
    const { space, signed_out: signedOut, ...args } = input as { space?: string; signed_out?: boolean }
    const where = { space: space || undefined, signedOut: signedOut ?? undefined, cwd: process.cwd() }
    return calls.action({ method: 'action', action: action.name, args, ...where }, signal)
  }
  const key = inputSchema.required![0]!
  const value = input[key]
  if (typeof value !== 'string') return { status: 'usage', text: `${name} needs ${key}, as text.` }
  if (name === 'task_start') return calls.startTask(value, signal)
  return name === 'task_wait' ? calls.waitFor(value, signal) : calls.stop(value)
}

// The low-level server, because the app validates arguments once for every kind of caller.
function createServer(calls: Calls): Server {
  const server = new Server(
    { name: 'errand', version: ERRAND_VERSION },
    { capabilities: { tools: {}, resources: {} }, instructions: INSTRUCTIONS },
  )
  server.setRequestHandler('tools/list', () => ({ tools: TOOLS }))
  server.setRequestHandler('tools/call', async ({ params }, { mcpReq }) => {
    const tool = toolNamed(params.name)
    try {
      return toResult(await runTool(calls, tool, params.arguments ?? {}, mcpReq.signal))
    } catch (error) {
      return toResult({ status: 'failed', text: messageOf(error) })
    }
  })
  server.setRequestHandler('resources/list', () => ({ resources: [LATEST_SNAPSHOT] }))
  server.setRequestHandler('resources/templates/list', () => ({ resourceTemplates: [] }))
  server.setRequestHandler('resources/read', async ({ params: { uri } }, { mcpReq }) => {
    if (uri !== LATEST_SNAPSHOT.uri) throw new ResourceNotFoundError(uri)
    return { contents: [{ uri, mimeType: LATEST_SNAPSHOT.mimeType, text: await calls.snapshot(mcpReq.signal) }] }
  })
  return server
}

/** The SDK passes over such a line in silence. Unlike plain JSON-RPC, MCP allows no null id. */
function refuseIfNotJson(line: string): void {
  try {
    JSON.parse(line)
  } catch {
    const message = 'That line is not JSON. Send one JSON-RPC message on each line.'
    console.log(JSON.stringify({ jsonrpc: '2.0', error: { code: ProtocolErrorCode.ParseError, message } }))
  }
}

export function serveMcp(): void {
  const calls = new Calls()
  // At its own limit the SDK hangs up. A call that is too large for the app gets an answer instead.
  const transport = new StdioServerTransport(process.stdin, process.stdout, { maxBufferSize: Infinity })
  serveStdio(() => createServer(calls), { transport })
  readLines(process.stdin, refuseIfNotJson)
  // The connection to the app would keep this process alive after its client has gone.
  process.stdin.once('end', () => process.stdout.write('', () => process.exit()))
}
