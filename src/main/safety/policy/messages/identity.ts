// The ways in which two messages can be the same.
import { createHash } from 'node:crypto'
import { carries, type Content } from './content.ts'
import { leafOf, type Field } from './fields.ts'
import { isPlumbing, isViewField } from './names.ts'

const COUNTER =
  /^(_+|t|ts|rid|seq\w*|\w*(timestamp|nonce|attempts?|retry|retries|tries)(_?(count|number|no))?|_*(req|request|msg|message|trace|correlation|client_?mutation)_?id|idempotency_?key|_unlock)$/i
const RECENT_MS = 24 * 60 * 60 * 1000
const COMPACT_TIME = /^(\d{4})(\d\d)(\d\d)T?(\d\d)(\d\d)(\d\d)(?:\d{3})?Z?$/
const RANDOM_KEY = /[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}|\b(?=[a-z_-]{0,64}\d)[\w-]{16,64}\b/gi
const CHOICE = /^[a-z][a-z_.:-]{1,39}$/i

/** Where a message goes, and what it calls itself. */
export function shapeOf({ message, url, operations }: Content): string {
  return [message.method, url.origin + url.pathname, ...operations].join(' ')
}

/**
 * What "This only reads" is remembered by. An app with one endpoint may name its operation in any field, so each
 * value that is a bare word belongs to it, unless it was typed.
 */
export function signatureOf(content: Content, typed: string[]): string {
  const isChoice = ([name, value]: Field): boolean =>
    CHOICE.test(value) &&
    !/^(true|false)$/.test(value) &&
    !name.includes('.') &&
    !content.operations.includes(value) &&
    !isViewField(name) &&
    !isPlumbing(name) &&
    !typed.some((text) => carries({ ...content, fields: [[name, value]] }, text))
  const choices = content.fields.filter(isChoice).map((field) => field.join('='))
  return [shapeOf(content), ...new Set(choices)].join(' ')
}

function isRecentTime(value: string, now: number): boolean {
  const number = Number(value)
  const iso = value.replace(COMPACT_TIME, '$1-$2-$3T$4:$5:$6Z')
  const times = /^\d{4}-\d\d-\d\dT/.test(iso) ? [Date.parse(iso)] : value.length < 10 ? [] : [number, number * 1000]
  return times.some((time) => Math.abs(time - now) < RECENT_MS)
}

/** The fields but for counters, times and anti-forgery tokens. */
export function lastingFields({ fields }: Content, now = Date.now()): Field[] {
  const isCall = fields.some(([name]) => name === 'jsonrpc')
  const varies = ([name, value]: Field): boolean =>
    COUNTER.test(leafOf(name)) || isPlumbing(name) || (isCall && name === 'id') || isRecentTime(value, now)
  return fields.filter((field) => !varies(field))
}

/** Equal for a repeat. */
export function fingerprintOf(content: Content, now = Date.now()): string {
  return createHash('sha256')
    .update(JSON.stringify([shapeOf(content), lastingFields(content, now), content.message.digest]))
    .digest('base64')
}

/** Equal for a retry that has a new key. A message that holds only keys has none, since those then name its record. */
export function withoutKeys(content: Content): string | undefined {
  const blank = (text: string): string => text.replace(RANDOM_KEY, '')
  const fields = content.fields.map(([name, value]): Field => [name, blank(value)])
  if (fields.every(([name, value]) => value === '' || isPlumbing(name))) return undefined
  return fingerprintOf({ ...content, fields, url: new URL(content.url.origin + blank(content.url.pathname)) })
}
