import { plainWords } from '../../../../shared/text/words.ts'
import { fieldsOf, fieldsOfPairs, leafOf, type Field } from './fields.ts'
import { frameOf, type Frame } from './frames.ts'
import type { Message } from './message.ts'

/** A message, read once for everything that judges it. */
export interface Content {
  message: Message
  url: URL
  /** Those of the query, then those of the body. */
  fields: Field[]
  /** The names that the message gives for what it does, such as `invoice.void` or `DeleteOrder`. */
  operations: string[]
  /** The GraphQL documents in it. */
  documents: string[]
  /** The last step of the path that is not an id. */
  lastStep: string
  /** Present for a frame of a connection, by whichever transport it goes. */
  frame?: Frame
}

const OPERATION_FIELD =
  /^_*(operation_?name|sha256hash|query_?id|doc_id|method|\w*action\d?|act|do|op|operation|cmd|command|rpcids|descriptor|msg_type|event(target|argument)|fb_api_req_friendly_name)$/i
// These name the operation in a frame. In a request they are most often part of a record.
const FRAME_OPERATION_FIELD = /^(type|event|target|kind)$/i
const OPERATION_HEADERS = ['next-action', 'x-http-method-override', 'x-amz-target', 'soapaction']
// What stands below these is data, such as the `action` of a rule that is being saved.
const DATA = /(^|\.)(variables|snapshot)\./
const GRAPHQL = /^\s*(#|\{|(query|mutation|subscription|fragment)\b)/
const GRAPHQL_NAME = /^\s*(mutation|query|subscription)\b[^{]{0,200}\{\s*\w*/
const LONGEST_NAME = 100

export function isId(step: string): boolean {
  return !/\p{L}{2}/u.test(step) || /^[\da-f-]{12,}$/i.test(step)
}

function operationsOf(message: Message, frame: Frame | undefined, fields: Field[], documents: string[]): string[] {
  const named = fields.filter(
    ([name, value]) =>
      (OPERATION_FIELD.test(leafOf(name)) ||
        (frame?.operations.length === 0 && FRAME_OPERATION_FIELD.test(leafOf(name)))) &&
      !DATA.test(name) &&
      /\p{L}/u.test(value),
  )
  const all = [
    ...(frame?.operations ?? []),
    ...named.map(([, value]) => value),
    ...OPERATION_HEADERS.flatMap((name) => message.headers?.[name] ?? []),
    ...documents.flatMap((text) => GRAPHQL_NAME.exec(text)?.[0] ?? []),
  ]
  return [...new Set(all.map((name) => name.slice(0, LONGEST_NAME)))]
}

export function contentOf(message: Message): Content {
  const url = new URL(message.url)
  const frame = frameOf(message, url)
  // A connection's query says who is speaking, and nothing about one frame.
  const fields = frame?.fields ?? [...fieldsOfPairs(url.searchParams), ...fieldsOf(message.body)]
  const documents = fields.flatMap(([name, text]) => (leafOf(name) === 'query' && GRAPHQL.test(text) ? text : []))
  const lastStep = frame ? '' : (url.pathname.split('/').findLast((step) => !isId(step)) ?? '')
  return {
    message,
    url,
    fields,
    documents,
    lastStep,
    frame,
    operations: operationsOf(message, frame, fields, documents),
  }
}

/** The words that say what a message does, for matching it with a limit. */
export function wordsOfMessage({ url, operations, lastStep }: Content): string {
  return plainWords([lastStep && url.pathname, ...operations].join(' '))
}

/** Whether it holds a value that was typed. A short one could stand inside anything, so it must be a whole field. */
export function carries({ fields }: Content, typed: string): boolean {
  const start = typed.trim().split('\n', 1)[0]!.slice(0, 40)
  return start !== '' && fields.some(([, value]) => (start.length < 4 ? value === start : value.includes(start)))
}

export function carriesFile({ message: { body } }: Content, name: string): boolean {
  return body.startsWith('--') && body.includes(`; filename="${name}"`)
}
