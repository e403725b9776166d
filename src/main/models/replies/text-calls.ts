import { type Content, contentOf, isRecord, parseJson, UNREADABLE_CALL } from './calls.ts'
import type { Tool } from '../model.ts'

interface WrittenCall {
  name: string
  args: unknown
}

/** A stretch of the text that opens like a JSON object, or like an array of them. */
interface Span {
  start: number
  end: number
  source: string
}

/** Reads the tool calls that a model wrote into its text: tagged, fenced or bare. */
export function readTextCalls(reply: string, tools: Tool[]): Content {
  const text = withoutThinking(reply)
  const isOffered = (name: string): boolean => tools.some((tool) => tool.name === name)
  const spans = jsonSpans(text)
  const calls: WrittenCall[] = []
  let prose = ''
  let proseStart = 0
  let broken = hasTagWithoutJson(text, spans)

  for (const span of spans) {
    const value = parseJson(span.source)
    if (value === undefined) {
      broken ||= calls.length > 0 || tools.some((tool) => span.source.includes(`"${tool.name}"`))
      continue
    }
    const written = asCalls(value)
    if (written.length === 0) continue
    calls.push(...written)
    prose += text.slice(proseStart, span.start)
    proseStart = span.end
  }

  if (broken) return { text, calls: [], problem: UNREADABLE_CALL }
  // With no offered name, this is data that happens to have a "name". With one, the other calls keep their place.
  if (!calls.some((call) => isOffered(call.name))) return { text, calls: [] }
  return contentOf(withoutWrappers(prose + text.slice(proseStart)), calls)
}

/** A call that the model only considered is not one that it made. */
export function withoutThinking(text: string): string {
  return text.replace(/^\s*<think>[\s\S]*?(<\/think>|$)/, '').trim()
}

function withoutWrappers(prose: string): string {
  return prose.replace(/<\/?tool_call>|\[TOOL_CALLS\]|```\w*/g, '').trim()
}

function hasTagWithoutJson(text: string, spans: Span[]): boolean {
  return [...text.matchAll(/<tool_call>\s*(```\w*\s*)?/g)].some((tag) => {
    const next = tag.index + tag[0].length
    return !spans.some((span) => span.start <= next && next < span.end)
  })
}

function asCalls(value: unknown): WrittenCall[] {
  const items: unknown[] = Array.isArray(value) ? value : [value]
  const calls = items.map(asCall)
  return calls.every((call) => call !== undefined) ? calls : []
}

function asCall(value: unknown): WrittenCall | undefined {
  if (!isRecord(value)) return undefined
  const call = isRecord(value.function) ? value.function : value
  if (typeof call.name !== 'string') return undefined
  const argumentsKey = ['arguments', 'parameters', 'args'].find((key) => key in call)
  if (argumentsKey) return { name: call.name, args: call[argumentsKey] }
  return Object.keys(call).length === 1 ? { name: call.name, args: {} } : undefined
}

function jsonSpans(text: string): Span[] {
  const spans: Span[] = []
  const opening = /(\[\s*)?\{\s*"/g
  for (let match = opening.exec(text); match; match = opening.exec(text)) {
    const end = endOfJson(text, match.index)
    spans.push({ start: match.index, end, source: text.slice(match.index, end) })
    opening.lastIndex = end
  }
  return spans
}

/** Just past the bracket that closes the one at `start`, or the end of the text. */
function endOfJson(text: string, start: number): number {
  let depth = 0
  let inString = false
  for (let index = start; index < text.length; index++) {
    const character = text[index]
    if (inString && character === '\\') index++
    else if (character === '"') inString = !inString
    else if (inString) continue
    else if (character === '{' || character === '[') depth++
    else if ((character === '}' || character === ']') && --depth === 0) return index + 1
  }
  return text.length
}
