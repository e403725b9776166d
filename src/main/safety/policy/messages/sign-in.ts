import { plainWords } from '../../../../shared/text/words.ts'
import { carries, wordsOfMessage, type Content } from './content.ts'
import { leafOf, type Field } from './fields.ts'
import { isSafeMethod } from './message.ts'
import { CHANGE_VERB, INSTANT_VERB, isPlumbing } from './names.ts'

/** What the agent has typed into the document that sends a message. */
export interface Typed {
  passwords: string[]
  /** All other text but what went into a search box. */
  texts: string[]
}

const CREDENTIAL_FIELD =
  /^(\w*passw(or)?d\W?|.*\[password\]|_*(pwd|pass)|otp|totp|SAMLResponse|id_token|clientDataJSON)$/i
const USER_FIELD = /user|login|mail|name|account|ident/i
const SIGN_IN_FIELD = /remember|next|redirect|return|submit|commit|lang/i
const SIGN_IN_PLACE = /\b(log ?in|sign ?in|sessions?|auth|authenticate|oauth2?|sso|saml|acs|callback|token|challenge)\b/

const isCredential = ([name, value]: Field): boolean => value !== '' && CREDENTIAL_FIELD.test(leafOf(name))

/** Whether a message gives a credential, so that the site then knows who the user is. */
export function givesCredential(content: Content, passwords: string[] = []): boolean {
  const { message, url, fields } = content
  // HTTP authentication, which the profile then repeats by itself.
  if (message.channel === 'page' && url.password) return true
  if (passwords.some((password) => carries(content, password))) return true
  if (!isSafeMethod(message)) return fields.some(isCredential)
  const hasCode = url.searchParams.has('code') || url.searchParams.has('token')
  return message.channel === 'page' && hasCode && SIGN_IN_PLACE.test(plainWords(url.pathname))
}

/** A transfer that is confirmed with a password has other fields besides, and goes to no place for signing in. */
export function isSignIn(content: Content, { passwords, texts }: Typed): boolean {
  const words = wordsOfMessage(content)
  const namesChange = words
    .split(' ')
    .some((word) => /^\d+$/.test(word) || CHANGE_VERB.test(word) || INSTANT_VERB.test(word))
  const typed = texts.length > 1 ? passwords : [...passwords, ...texts]
  const belongs = ([name, value]: Field): boolean =>
    typed.includes(value) ||
    isPlumbing(name) ||
    [USER_FIELD, SIGN_IN_FIELD, CREDENTIAL_FIELD].some((pattern) => pattern.test(leafOf(name)))
  return (
    givesCredential(content, passwords) &&
    (SIGN_IN_PLACE.test(words) || (content.fields.every(belongs) && !namesChange))
  )
}

/** A sign-in that names no user only confirms a password, perhaps for a change that follows. */
export function namesUser(content: Content, { texts }: Typed): boolean {
  const isUser = (field: Field): boolean => USER_FIELD.test(leafOf(field[0])) && !isCredential(field)
  return content.fields.some(isUser) || texts.some((text) => carries(content, text))
}
