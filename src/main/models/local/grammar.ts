// The reply format in GBNF. It allows no white space, so a reply is written exactly as later prompts will repeat it.
// node-llama-cpp's own translation of a schema has no optional properties, and cannot say where a call may stand.
import { argumentsOf, MAX_CALLS, MAX_THOUGHT_CHARACTERS } from '../replies/json-reply.ts'
import type { Tool, ToolArgument } from '../model.ts'

const VALUE_RULES = String.raw`
char ::= [^"\\\x00-\x1f\x7f] | "\\" (["\\/bfnrt] | "u" [0-9a-fA-F]{4})
string ::= "\"" char* "\""
integer ::= "-"? ("0" | [1-9] [0-9]{0,15})
number ::= integer ("." [0-9]{1,16})?
boolean ::= "true" | "false"
null ::= "null"
value ::= string | number | boolean | null | object | "[" (value ("," value)*)? "]"
object ::= "{" (string ":" value ("," string ":" value)*)? "}"
`

/** Any JSON object, for a side question. A small model answers better from the words of its prompt than from a schema. */
export const OBJECT_GRAMMAR = `root ::= object\n${VALUE_RULES}`

export function replyGrammar(tools: Tool[]): string {
  const callsIn = (place: Tool['place']): string[] =>
    tools.flatMap((tool, index) => (tool.place === place ? [`call-${index}`] : []))
  const anywhere = callsIn(undefined)
  const closing = [...anywhere, ...callsIn('last')]
  const before = anywhere.length > 0 ? `(${either(anywhere)} ","){0,${MAX_CALLS - 1}} ` : ''
  const lists = [...callsIn('alone'), ...(closing.length > 0 ? [before + either(closing)] : [])]
  const thought = `${literal('{"thought":"')} char{0,${MAX_THOUGHT_CHARACTERS}}`
  return [
    `root ::= ${thought} ${literal('","calls":[')} ${lists.length > 0 ? either(lists) : ''} "]}"`,
    ...tools.map((tool, index) => `call-${index} ::= ${callRule(tool)}`),
    VALUE_RULES,
  ].join('\n')
}

function callRule(tool: Tool): string {
  const required = tool.parameters.required ?? []
  const pairs = argumentsOf(tool).map(([name, schema]) => ({
    rule: `${literal(`${JSON.stringify(name)}:`)} ${valueRule(schema)}`,
    optional: !required.includes(name),
  }))
  const from = (first: number): string =>
    pairs
      .slice(first)
      .map(({ rule, optional }, index) => (index === 0 ? rule : `("," ${rule})${optional ? '?' : ''}`))
      .join(' ')
  // With no required argument to lead, any of them may come first, or none.
  const list = pairs[0]?.optional ? `${either(pairs.map((_, index) => from(index)))}?` : from(0)
  return `${literal(`{"name":${JSON.stringify(tool.name)},"arguments":{`)} ${list} "}}"`
}

function valueRule({ type, enum: choices, items }: ToolArgument): string {
  if (choices) return either(choices.map((choice) => literal(JSON.stringify(choice))))
  const item = items ? valueRule(items) : 'value'
  return type === 'array' ? `"[" (${item} ("," ${item})*)? "]"` : type
}

function either(rules: string[]): string {
  return `(${rules.join(' | ')})`
}

/** GBNF quotes text as JSON does. */
function literal(text: string): string {
  return JSON.stringify(text)
}
